package dev.verge.fleet.kafka;

import dev.verge.logs.Saved;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** The keyed lines of one task between two checkpoints, under a name that no other batch has. */
record Batch(String name, List<Tuple2<String, byte[]>> lines) {
  static Batch start() {
    return new Batch(UUID.randomUUID().toString(), new ArrayList<>());
  }

  void write(DataOutputView out) throws IOException {
    out.writeUTF(name);
    out.writeInt(lines.size());
    for (Tuple2<String, byte[]> line : lines) {
      Saved.writeText(out, line.f0);
      Saved.writeBytes(out, line.f1);
    }
  }

  static Batch read(DataInputView in) throws IOException {
    Batch batch = new Batch(in.readUTF(), new ArrayList<>());
    for (int left = in.readInt(); left > 0; left--) {
      batch.lines.add(Tuple2.of(Saved.readText(in), Saved.readBytes(in)));
    }
    return batch;
  }
}
