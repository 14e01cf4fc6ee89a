package dev.verge.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ExplainTest extends CommandTest {
  private static final String SPEC =
      """
      environment road {
        dry when s == 1
        wet when s == 2
        ice when s == 3
        dry -> wet 0.1
        wet -> ice 0.5
      }
      require answers: G (ask -> F answer)
      require timely: G (ask -> F[0, 5s] answer)
      require rises: G x' >= x & F x == 2
      require thaws assuming road: F (road.wet & F road.dry) | G slow
      require high: G x > 5
      """;

  @Test
  void describesEachRequirement() throws IOException {
    String spec = file("spec.verge", SPEC);
    assertThat(verge("explain", spec).out())
        .contains("(G (ask -> (F answer)))", "never get a permanent verdict", "the samples of 5 s")
        .contains("(G (WX (x >= x[-1])))", "(x <= 2)", "contradicts 'high'");
    Outcome json = verge("explain", spec, "rises", "timely", "--json");
    assertThat(json.json("requirements").getAsJsonObject().keySet())
        .containsExactly("rises", "timely");
    assertThat(json.json("requirements", "rises", "finite_summary").getAsBoolean()).isTrue();
    assertThat(json.json("requirements", "timely", "may_become_satisfied").getAsBoolean())
        .isFalse();
    assertThat(json.json("requirements", "timely", "may_become_violated").getAsBoolean()).isTrue();
  }

  @Test
  void countsTheStatesOfEveryStage() {
    Outcome json =
        verge(
            "explain",
            "-f",
            "a U b",
            "--json",
            "--stage",
            "alternating,generalised,buchi,nfa,dfa,monitor,verdicts");
    Map<String, Integer> sizes =
        Map.of(
            "alternating",
            2,
            "generalised",
            2,
            "buchi",
            2,
            "nfa",
            3,
            "dfa",
            2,
            "monitor",
            3,
            "verdicts",
            3);
    sizes.forEach(
        (stage, size) ->
            assertThat(json.json("requirements", "formula", "stages", stage, "states").getAsInt())
                .as(stage)
                .isEqualTo(size));
  }

  @Test
  void theProductIsPrunedAndSaysByHowMuch() throws IOException {
    Outcome product = verge("explain", file("spec.verge", SPEC), "--stage", "product");
    assertThat(product.out())
        .contains("4 states", "after pruning; before, 16 states")
        .doesNotContain("(F road.dry)\"");
    assertThat(product.err()).contains("'answers' has no product stage");
  }

  @Test
  void namesStayTextInEveryFormat() throws Exception {
    String formula = "`<b>\"\\&lt;` U (b & X c & F d)";
    String svg = verge("explain", "-f", formula, "--stage", "alternating", "--format", "svg").out();
    NodeList texts =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(svg)))
            .getElementsByTagName("text");
    assertThat(IntStream.range(0, texts.getLength()).mapToObj(i -> texts.item(i).getTextContent()))
        .anyMatch(text -> text.startsWith("`<b>\"\\&lt;`"));
    assertThat(verge("explain", "-f", formula, "--stage", "buchi", "--format", "hoa").out())
        .contains("\"`<b>\\\"\\\\&lt;`\"");
    assertThat(verge("explain", "-f", formula, "--stage", "buchi").out())
        .contains("`<b>\\\"\\\\&amp;lt;`");
  }

  @Test
  void refusesWhatItCannotShow() throws IOException {
    String spec = file("spec.verge", SPEC);
    verge("explain", spec, "timely", "--stage", "buchi").assertRefused("'timely'", "window");
    verge("explain", spec, "nobody").assertRefused("no requirement called 'nobody'");
    verge("explain", spec, "--stage", "monitor", "--format", "svg").assertRefused("one automaton");
    verge("explain", spec, "--format", "hoa").assertRefused("--stage");
  }

  @Test
  void aRequirementKeepsItsProbabilityBound() throws IOException {
    String rules = file("p.verge", "noise x + normal(0, 1)\nrequire r: P>=0.99999 (G x > 0)");
    assertThat(verge("explain", rules, "--json").json("requirements", "r", "parsed").getAsString())
        .isEqualTo("P>=0.99999 (G (x > 0))");
    assertThat(verge("explain", rules).out()).contains("about the formula under P>=0.99999");
  }
}
