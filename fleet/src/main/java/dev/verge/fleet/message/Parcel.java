package dev.verge.fleet.message;

import dev.verge.logs.Saved;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** What a source sends to the monitors. Saved state holds these too, in the same form. */
public sealed interface Parcel permits Sample, Parcel.Report, Parcel.Trouble {
  byte SAMPLE = 0;
  byte REPORT = 1;
  byte TROUBLE = 2;

  void write(DataOutput out) throws IOException;

  static Parcel read(String key, DataInput in) throws IOException {
    return switch (in.readByte()) {
      case SAMPLE -> Sample.read(key, in);
      case REPORT ->
          new Report(Saved.readText(in), Saved.readText(in), in.readLong(), Saved.readText(in));
      default -> new Trouble(Saved.readText(in), in.readBoolean(), in.readBoolean());
    };
  }

  /** A report about the surroundings, for every task. */
  record Report(String location, String tag, long time, String value) implements Parcel {
    @Override
    public void write(DataOutput out) throws IOException {
      out.writeByte(REPORT);
      Saved.writeText(out, location);
      Saved.writeText(out, tag);
      out.writeLong(time);
      Saved.writeText(out, value);
    }
  }

  /**
   * Something to tell the user.
   *
   * @param lost whether a message will never be judged
   * @param shared whether every task gets this parcel
   */
  record Trouble(String text, boolean lost, boolean shared) implements Parcel {
    @Override
    public void write(DataOutput out) throws IOException {
      out.writeByte(TROUBLE);
      Saved.writeText(out, text);
      out.writeBoolean(lost);
      out.writeBoolean(shared);
    }
  }
}
