package dev.verge.analysis.inspect;

import dev.verge.Options;
import dev.verge.engine.automata.AutomatonGraph;
import dev.verge.engine.clock.RecordedRows;
import dev.verge.lang.logic.Formula;
import dev.verge.offline.SubformulaTracer;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A stage of a translation, whose edges are taken from the requirement's first sample on. */
record StageDiagram(AutomatonGraph graph, ProbeColumns probes, List<Integer> columns)
    implements AutomatonDiagram {
  static StageDiagram of(AutomatonGraph graph, ProbeColumns probes, List<Formula> atoms) {
    List<Integer> columns = atoms.stream().map(atom -> probes.formula(atom, false, false)).toList();
    return new StageDiagram(graph, probes, columns);
  }

  @Override
  public boolean hasStart() {
    return true;
  }

  @Override
  public void follow(Options options, Consumer<Consumer<RecordedRows>> source, Listener listener) {
    BitSet[] states = {BitSet.valueOf(new long[] {1})};
    SubformulaTracer tracer =
        probes.trace(
            options,
            UnaryOperator.identity(),
            row -> {
              states[0] = step(states[0], row);
              listener.states(row.time, states[0]);
            });
    source.accept(tracer::add);
    tracer.finish(new long[0], new long[0]);
  }

  private BitSet step(BitSet states, ProbeRow row) {
    BitSet next = new BitSet();
    for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
      for (AutomatonGraph.Edge edge : graph.states().get(state).edges()) {
        if (edge.guard().stream().anyMatch(all -> all.stream().allMatch(it -> mayHold(it, row)))) {
          edge.targets().forEach(next::set);
        }
      }
    }
    return next;
  }

  private boolean mayHold(int literal, ProbeRow row) {
    int column = columns.get(literal < 0 ? ~literal : literal);
    RobustnessBounds value = new RobustnessBounds(row.lower[column], row.upper[column]);
    return literal < 0 ? !value.isTrue() : !value.isFalse();
  }
}
