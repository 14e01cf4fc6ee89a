package dev.verge.lang.logic;

import dev.verge.Fold;
import dev.verge.Rational;
import dev.verge.Signal;
import dev.verge.Type;
import java.util.Arrays;
import java.util.List;

/** A typed value at each sample. Terms that are written alike are equal, and are computed once. */
public sealed interface Term {
  /** Real, unless a form says otherwise. Never {@code EVENT}: an event reads as {@code BOOL}. */
  default Type type() {
    return Type.REAL;
  }

  /** A term of type {@code BOOL}. */
  sealed interface Flag extends Term {
    @Override
    default Type type() {
      return Type.BOOL;
    }
  }

  /** A flag that has a robustness, where other flags have only a truth. */
  sealed interface Graded extends Flag {}

  /** A term that binds a variable in a formula. {@link Trees#operands} does not look inside it. */
  sealed interface Binder extends Term {
    Formula body();
  }

  /** A term that is made of the truth of a formula. {@link Trees#operands} does not give that. */
  interface OfFormula {
    Formula condition();
  }

  /** A state or a variable of a machine. */
  interface OfMachine {
    String machine();
  }

  /** A real constant. */
  record Real(double value) implements Term {}

  /** A real constant whose value each run is given. It occurs only in plans that checks share. */
  record Lifted(int index) implements Term {}

  /** An {@code int} or {@code rational} constant. */
  record Exact(Rational value, Type type) implements Term {}

  /** A text constant. */
  record Text(String value) implements Term {
    @Override
    public Type type() {
      return Type.TEXT;
    }
  }

  /** The present value of an input. */
  record Read(Signal signal) implements Term {
    @Override
    public Type type() {
      return signal.type() == Type.EVENT ? Type.BOOL : signal.type();
    }
  }

  /** A number as a wider type. */
  record Widen(Term operand, Type type) implements Term {}

  /** Arithmetic. */
  record Apply(Operator operator, List<Term> operands, Type type) implements Term {}

  /** A user's function of reals. */
  record Call(UserDefined.Computation function, List<Term> operands) implements Term {}

  /**
   * A user's temporal operator on a formula that does not look ahead. Unlike other flags, it has a
   * finite robustness.
   */
  record Folded(
      UserDefined.Temporal operator,
      List<Double> parameters,
      Fold fold,
      Window window,
      Formula condition)
      implements Graded, OfFormula {}

  /**
   * {@code forall c in cars: body}, or else {@code exists}.
   *
   * @param normal whether the body is in normal form, for the place where the quantifier stands
   */
  record Quantified(boolean all, ObjectVariable variable, Formula body, boolean normal)
      implements Graded, Binder {}

  /** {@code min(c in cars where body: operand)} and its kin, of a real. A count sums ones. */
  record Reduction(Kind kind, ObjectVariable variable, Formula body, Term operand)
      implements Binder {
    /** What is made of the objects' numbers. */
    public enum Kind {
      COUNT,
      SUM,
      MIN,
      MAX
    }

    @Override
    public Type type() {
      return kind == Kind.COUNT ? Type.INT : Type.REAL;
    }
  }

  /** {@code freeze variable = value in body}, where the body looks ahead. */
  record Frozen(Signal variable, Term value, Formula body) implements Flag, Binder {}

  /**
   * A formula in normal form that looks back but not ahead, as one value. It occurs only inside
   * engines.
   */
  record Past(Formula formula) implements Graded {}

  /** Linear interpolation of a real in a table whose keys rise; NaN outside it. */
  record Table(Term operand, List<Double> keys, List<Double> values) implements Term {
    public static double interpolate(double x, double[] keys, double[] values) {
      // Adding zero turns -0.0, which the search orders below 0.0, into 0.0.
      int found = Arrays.binarySearch(keys, x + 0.0);
      if (found >= 0) {
        return values[found];
      }
      int above = -found - 1;
      if (above == 0 || above == keys.length) {
        return Double.NaN;
      }
      double share = (x - keys[above - 1]) / (keys[above] - keys[above - 1]);
      return values[above - 1] + share * (values[above] - values[above - 1]);
    }
  }

  /**
   * A term so many samples later ({@code x'}) or, if negative, earlier. Normal form has only the
   * latter.
   */
  record Shift(Term operand, int samples) implements Term {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** A term at the last sample at or before that long ago. */
  record Ago(Term operand, long nanos) implements Term {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** Whether the log reaches back far enough for an {@link Ago} to have a value. */
  record Reaches(Ago ago) implements Flag {}

  /** The seconds for which a formula that does not look ahead held in a past window. */
  record Duration(Window window, Formula condition) implements Term, OfFormula {}

  /**
   * A statistic of a past window, as {@code mean[0, 2s](x)}. The operand is a flag for {@code
   * COUNT}, an {@code int} or a real for {@code MIN} and {@code MAX}, and else a real.
   *
   * @param awaited the other inputs of its requirement. The window starts again when they have all
   *     had a value, at the requirement's first sample.
   */
  record Aggregate(Statistic statistic, Window window, Term operand, List<Signal> awaited)
      implements Term {
    @Override
    public Type type() {
      return statistic == Statistic.COUNT ? Type.INT : operand.type();
    }
  }

  /**
   * {@code rate(x, d)}: the change of a number since an earlier sample, over the time since then.
   */
  record Rate(Ago ago) implements Term {}

  /** {@code rate(x)}: the slope of a real between the last two times at which it was updated. */
  record Slope(Term operand) implements Term {
    /** When the operand was last updated. */
    public UpdateTime updated() {
      return new UpdateTime(
          Trees.find(operand, Read.class).stream().map(Read::signal).distinct().toList());
    }
  }

  /**
   * The time in nanoseconds of the latest new value of any of some inputs; with none, that of the
   * present sample, or {@link #NEVER} if the clock made that. It occurs only inside engines.
   */
  record UpdateTime(List<Signal> inputs) implements Term {
    /** The least int. */
    public static final long NEVER = -Long.MAX_VALUE;

    /** The flag for whether the present sample is one of the log, and not made by the clock. */
    public static Term recorded() {
      return new Truth(
          new Formula.Compare(
              Relation.UNEQUAL,
              new UpdateTime(List.of()),
              new Exact(Rational.of(NEVER), Type.INT)));
    }

    @Override
    public Type type() {
      return Type.INT;
    }
  }

  /** {@code when(p, x)}: a term at the latest sample at which a flag was true. */
  record Latest(Term condition, Term operand) implements Term {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** {@code if p then a else b}, for a flag and two terms of one type. */
  record Choice(Term condition, Term then, Term otherwise) implements Term {
    @Override
    public Type type() {
      return then.type();
    }
  }

  /** Whether an {@link Aggregate}, a {@link Slope} or a {@link Latest} has a value. */
  record HasValue(Term term) implements Flag {}

  /** The seconds since an input last had a new value. */
  record Age(Signal signal) implements Term {}

  /** The truth of a formula that does not look ahead, as a value. */
  record Truth(Formula condition) implements Flag, OfFormula {
    /** A flag for a formula, which always has a value: a comparison that has none is false. */
    public static Term of(Formula condition) {
      return condition instanceof Formula.Holds(Read input) ? input : new Truth(condition);
    }
  }

  /** An environment's parameter: one term of the same type for each state, in the states' order. */
  record Parameter(String environment, String name, List<Term> byState) implements Term {
    @Override
    public Type type() {
      return byState.getFirst().type();
    }
  }

  /** The probability that an environment is in a state. */
  record Belief(String environment, int state) implements Term {}

  /** Whether an environment has had a surprise, at this sample or before. */
  record Surprised(String environment) implements Flag {}

  /** Whether a failure of the requirement becomes certain at this sample. */
  record Violated(String requirement) implements Flag {}

  /** Whether missing data leaves the requirement undecided at this sample. */
  record Undecided(String requirement) implements Flag {}

  /** The probability that a claim becomes violated now, or within so many steps (0 or more). */
  record Risk(String requirement, int steps) implements Term {}

  /**
   * What is asked of a claim's next so many steps under some dynamics, which are all that it needs.
   */
  record Prediction(Question kind, String requirement, int steps, Dynamics dynamics)
      implements Term {
    /** The probability of a violation, or the seconds until a failure. */
    public enum Question {
      RISK,
      TIME_TO_VIOLATION
    }
  }

  /**
   * A fresh draw at each step. It occurs only in {@link Dynamics}, where each has its own number.
   */
  record Draw(int number, Distribution distribution) implements Term {}

  /**
   * {@code greatest(input in low .. high: condition)}, or else {@code least}. The ends have the
   * input's type, which is a real or an int.
   */
  record Search(boolean greatest, Signal input, Term low, Term high, Formula condition)
      implements Term, OfFormula {
    @Override
    public Type type() {
      return input.type();
    }
  }

  /** Whether a machine's state, by index, is active. */
  record Active(String machine, int state) implements Flag, OfMachine {}

  /** A machine's variable, by index. */
  record Variable(String machine, int index, Type type) implements Term, OfMachine {}

  /** Whether this step is that of a raised event. It occurs only inside machines. */
  record Raised(String event) implements Flag {}
}
