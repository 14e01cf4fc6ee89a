package dev.verge.analysis.inspect;

import dev.verge.Result;
import dev.verge.Signal;
import dev.verge.lang.logic.BindingPrefix;
import dev.verge.lang.logic.Formula;
import dev.verge.lang.logic.ObjectVariable;
import dev.verge.lang.logic.SpecModel;
import dev.verge.lang.logic.Term;
import dev.verge.lang.logic.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The objects that a requirement is about, as far as they have a position.
 *
 * @param sets each with its declared fields among x, y, heading, length and width, and no others
 * @param named those that it calls by their identity, as {@code cars["AV"]}
 * @param variables those of its {@code G forall}
 */
public record DrawnObjects(
    List<Signal> sets, List<ObjectName> named, List<ObjectVariable> variables) {
  /** One object of one set. */
  public record ObjectName(String set, String identity) {}

  static DrawnObjects of(SpecModel model, Formula formula) {
    Set<String> read = new HashSet<>();
    Set<ObjectName> named = new LinkedHashSet<>();
    for (Term term : Trees.find(formula, Term.class)) {
      if (term instanceof Term.Quantified it) {
        read.add(it.variable().set().name());
      } else if (term instanceof Term.Reduction it) {
        read.add(it.variable().set().name());
      } else if (term instanceof Term.Read it
          && it.signal().source() instanceof Signal.Member member
          && !member.bound()) {
        read.add(member.set());
        named.add(new ObjectName(member.set(), member.object()));
      }
    }
    List<Signal> sets = new ArrayList<>();
    for (Signal it : model.signals()) {
      List<Signal> fields = model.expectations().outlines().getOrDefault(it.name(), List.of());
      if (read.contains(it.name())
          && it.source() instanceof Signal.ObjectSet set
          && fields.stream().map(Signal::name).toList().containsAll(List.of("x", "y"))) {
        Signal.Source source =
            new Signal.ObjectSet(set.array(), set.identity(), fields, set.linger());
        sets.add(new Signal(it.name(), it.type(), true, source, null, it.expires()));
      }
    }
    return new DrawnObjects(
        sets,
        List.copyOf(named),
        BindingPrefix.of(formula).map(BindingPrefix::variables).orElse(List.of()));
  }

  /** The objects that an episode is about. */
  public List<ObjectName> atFault(Result.Episode episode) {
    return variables.stream()
        .filter(it -> episode.objects().containsKey(it.name()))
        .map(it -> new ObjectName(it.set().name(), episode.objects().getOrDefault(it.name(), "")))
        .toList();
  }
}
