package dev.verge.logs.messages;

import dev.verge.Type;
import dev.verge.logs.rows.ColumnMatcher;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.ColumnHeading;
import dev.verge.logs.values.Fault;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads an array in a topic's messages as a table, with a row for each element. */
public record ArrayReader(BagTopic topic, TreeDecoder decoder) {

  /**
   * A reader for each topic that has an array: one, or more if the topic has several definitions.
   *
   * @param array a name such as {@code /tracks/objects}
   * @param paths for each slot, a name within an element, such as {@code pose/x}; empty for the
   *     element itself
   * @throws Fault if the elements lack one of the paths
   */
  public static List<ArrayReader> find(List<BagTopic> topics, String array, List<String> paths) {
    String element = ColumnHeading.fold(array) + "/" + MessageField.ANY_INDEX;
    List<String> wanted = new ArrayList<>();
    paths.forEach(
        path -> wanted.add(path.isEmpty() ? element : element + "/" + ColumnHeading.fold(path)));
    wanted.add(element);
    List<ArrayReader> readers = new ArrayList<>();
    for (BagTopic topic : topics) {
      if (topic instanceof ShapedTopic shaped && topic.mayHave(element)) {
        List<MessageField> leaves =
            MessageField.withEach(topic.name(), shaped.shape(wanted), wanted);
        MessageField whole = named(leaves, element, "");
        if (whole != null) {
          Map<Integer, MessageField> slots = new TreeMap<>(Map.of(-1, whole));
          for (int slot = 0; slot < paths.size(); slot++) {
            MessageField leaf = named(leaves, wanted.get(slot), paths.get(slot));
            if (leaf == null || leaf.type() == Type.EVENT) {
              throw lacks(array, paths.get(slot), whole.name() + "/", leaves);
            }
            slots.put(slot, leaf);
          }
          readers.add(new ArrayReader(topic, shaped.decoder(slots)));
        }
      }
    }
    return readers;
  }

  /** The leaf with a folded name; of several, the one that ends as the user spelled it. */
  private static @Nullable MessageField named(
      List<MessageField> leaves, String folded, String spelled) {
    return leaves.stream()
        .filter(leaf -> ColumnHeading.fold(leaf.name()).equals(folded))
        .max(Comparator.comparing(leaf -> leaf.name().endsWith(spelled)))
        .orElse(null);
  }

  private static Fault lacks(String array, String path, String prefix, List<MessageField> leaves) {
    List<String> fields =
        leaves.stream()
            .filter(leaf -> leaf.name().startsWith(prefix))
            .map(leaf -> leaf.name().substring(prefix.length()))
            .toList();
    return new Fault(
        path.isEmpty()
            ? "the elements of " + Fault.quote(array) + " are not single values: name their fields"
            : ColumnMatcher.noColumn(path, "the elements of " + Fault.quote(array), fields));
  }

  /** Adds a row for each element in a message, and says whether the message has the array. */
  public boolean read(ByteBuffer message, RowBlock elements) {
    return decoder.decodeElements(message, elements);
  }
}
