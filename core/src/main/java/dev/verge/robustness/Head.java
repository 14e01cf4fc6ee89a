package dev.verge.robustness;

import java.util.List;

/** A formula at the first sample alone. Unlike a column, it keeps no history for its own window. */
public interface Head {
  /** Whether no further sample can change the key. */
  boolean isFinal();

  /** The key; right once it is final or the log has ended. Until then, that of G only falls. */
  long key();

  /** "And" or "or". */
  record Of(boolean all, List<Head> operands) implements Head {
    @Override
    public boolean isFinal() {
      return operands.stream().allMatch(Head::isFinal);
    }

    @Override
    public long key() {
      long key = Keys.of(all);
      for (Head operand : operands) {
        key = Junction.of(all, key, operand.key());
      }
      return key;
    }
  }
}
