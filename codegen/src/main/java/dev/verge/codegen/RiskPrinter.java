package dev.verge.codegen;

import dev.verge.codegen.CStruct.CType;
import dev.verge.engine.environment.ProductChain;
import dev.verge.lang.logic.Environment;
import dev.verge.lang.logic.RequirementDef;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Prints an exact risk for verge/risk.h. */
final class RiskPrinter {
  private static final int MAX_MOVES = 1 << 15;

  private RiskPrinter() {}

  /** The statements that put a risk in its place. */
  static List<String> stage(TermPrinter terms, Term.Risk risk, String place) {
    TranslationUnit unit = terms.unit;
    unit.headers.addAll(List.of("filter.h", "risk.h"));
    SpecModel model = unit.plan.model();
    RequirementDef claim = model.claim(risk.requirement());
    String feature = "the risk of '" + claim.name() + "', which ";
    ProductChain product =
        ProductChain.of(claim, model.environments())
            .orElseThrow(() -> TranslationUnit.refusal(feature + "only simulation can give"));
    List<Integer> moves =
        product
            .moves(MAX_MOVES)
            .orElseThrow(
                () ->
                    TranslationUnit.refusal(
                        feature + "needs a table of over " + MAX_MOVES + " moves"));
    List<Environment> environments = Environment.mentioned(claim.formula(), model.environments());
    List<Integer> ids = environments.stream().map(each -> terms.stateCell(each.name())).toList();
    int situations =
        environments.stream().mapToInt(each -> each.states().size()).reduce(1, (a, b) -> a * b);
    int alphabet = (int) Math.pow(3, product.leaves().size());
    int phases = moves.size() / alphabet;

    String id = unit.fresh("");
    String letters = unit.state.add(CType.SHORT, "letters" + id, situations);
    List<String> arrays = new ArrayList<>();
    for (String name : List.of("shares", "low", "high", "spare")) {
      arrays.add(unit.state.add(CType.REAL, name + id, (long) phases * situations));
    }
    arrays.add(unit.state.add(CType.REAL, "row" + id, situations));
    unit.init.add(
        "for (int32_t at = 0; at < %s; at++) {\n%s[at] = 1;\n%s[at] = UINT16_MAX; /* no letter yet */\n}"
            .formatted(situations, arrays.getFirst(), letters));

    List<String> body = new ArrayList<>();
    body.add(CText.table("uint16_t", "moves", moves.stream(), "0"));
    body.add(
        "if (!(sampled && " + terms.ready(new Term.Truth(claim.formula())) + ")) {\nreturn;\n}");
    body.add("bool changed = false;");
    ids.forEach(
        each ->
            body.add("const uint64_t possible%1$s = %2$s;".formatted(each, possible(unit, each))));
    body.add("for (int32_t at = 0; at < " + situations + "; at++) {");
    for (int index = 0, stride = 1; index < ids.size(); index++) {
      int size = environments.get(index).states().size();
      body.add(
          "%s = UINT64_C(1) << at / %s %% %s;"
              .formatted(possible(unit, ids.get(index)), stride, size));
      stride *= size;
    }
    body.addAll(terms.keys(product.leaves(), "keys"));
    body.add(
        """
        uint16_t letter = 0;
        for (int leaf = %2$s; leaf > 0; leaf--) {
        letter = (uint16_t)(3 * letter + verge_truth(keys[leaf - 1]));
        }
        changed |= letter != %1$s[at];
        %1$s[at] = letter;
        }"""
            .formatted(letters, product.leaves().size()));
    ids.forEach(each -> body.add(possible(unit, each) + " = possible" + each + ";"));
    if (!ids.isEmpty()) {
      body.add(
          ids.stream()
              .map(each -> unit.prefix + "environment" + each + "(m)")
              .collect(Collectors.joining(", ", "const verge_environment all[] = {", "};")));
    }
    body.add(
        "const verge_product product = {%s, %s, %s, %s, %s, moves, %s, %s, %s};"
            .formatted(
                phases,
                situations,
                alphabet,
                ids.size(),
                risk.steps(),
                ids.isEmpty() ? "NULL" : "all",
                letters,
                String.join(", ", arrays)));
    body.add(place + " = verge_risk(&product, changed);");
    return body;
  }

  private static String possible(TranslationUnit unit, int environment) {
    return unit.state.get("filter" + environment) + ".possible";
  }
}
