package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Log;
import dev.verge.Type;
import dev.verge.logs.memory.MemoryColumn;
import dev.verge.logs.memory.MemoryColumn.Kind;
import dev.verge.logs.memory.MemoryTable;
import dev.verge.logs.values.TimeParser;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryTableTest {
  private static final Path NAME = Path.of("table");

  private static ByteBuffer words(long... values) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * values.length).order(ByteOrder.nativeOrder());
    bytes.asLongBuffer().put(values);
    return bytes;
  }

  private static MemoryColumn reals(double... values) {
    ByteBuffer bytes = words(new long[values.length]);
    bytes.asDoubleBuffer().put(values);
    return MemoryColumn.of(Kind.DOUBLE, bytes, null);
  }

  private static List<String> read(Read read, String names, int index, MemoryColumn... columns) {
    MemoryTable table =
        MemoryTable.of(
            names.split(","), columns[0].values().capacity() / 8, index, it -> columns[it]);
    return read.with(it -> it.withTables(Map.of(NAME, table))).samples(NAME);
  }

  @Test
  void namesAndUnitsMeanWhatTheyDoInAFile() {
    assertThat(
            read(
                Read.of().and("speed", Type.REAL, "m/s"),
                "Time (ms),Speed [km/h],never asked for",
                -1,
                reals(0, 100, 100),
                reals(36, Double.NaN, 72)))
        .containsExactly("0 10", "0.1 NaN", "0.1 20");
  }

  @Test
  void aGapIsUnknownOrEmpty() {
    ByteBuffer gaps = ByteBuffer.wrap(new byte[] {0, MemoryColumn.UNKNOWN, MemoryColumn.EMPTY});
    assertThat(
            read(
                Read.of().and("n", Type.INT).and("gear", Type.TEXT),
                "n,gear",
                -1,
                MemoryColumn.of(Kind.LONG, words(Long.MAX_VALUE, 0, 0), gaps),
                MemoryColumn.ofTexts(words(1, -1, -1), gaps, new String[] {"P", "D"})))
        .containsExactly("0 9223372036854775807 D", "1 ? ?", "2 _ _");
  }

  @Test
  void theIndexGivesTheTimesUnlessAColumnDoes() {
    MemoryColumn stamps = MemoryColumn.of(Kind.DURATION, words(5, 7), null);
    assertThat(read(Read.of("x"), "x,index", 1, reals(1, 2), stamps))
        .containsExactly("0.000000005 1", "0.000000007 2");
    assertThat(read(Read.of("x"), "x,index,t", 1, reals(1, 2), stamps, reals(3, 4)))
        .containsExactly("3 1", "4 2");
  }

  @Test
  void aFaultNamesItsRowFromZero() {
    assertThatThrownBy(() -> read(Read.of("x"), "t,x", -1, reals(0, 2, 1), reals(0, 0, 0)))
        .hasMessageStartingWith("table: row 2: the time goes back");
    assertThatThrownBy(() -> read(Read.of("x"), "t,x", -1, reals(0, Double.NaN), reals(0, 0)))
        .hasMessage("table: row 1: the time is NaN");
  }

  @Test
  void manyRowsOfManyColumnsKeepTheirPlaces() {
    double[] values = IntStream.range(0, 9000).asDoubleStream().toArray();
    String[] names = IntStream.range(0, 300).mapToObj(it -> "x" + it).toArray(String[]::new);
    MemoryColumn column = reals(values);
    MemoryColumn[] columns =
        IntStream.rangeClosed(0, 300).mapToObj(it -> column).toArray(MemoryColumn[]::new);
    MemoryTable table =
        MemoryTable.of(("t," + String.join(",", names)).split(","), 9000, -1, it -> columns[it]);
    int rows = 0;
    try (Recording log =
        Logs.open(NAME, Read.of(names).with(it -> it.withTables(Map.of(NAME, table))).request())) {
      for (Recording.Batch batch; (batch = log.next()) != null; rows += batch.samples().size()) {
        int last = batch.samples().size() - 1;
        assertThat(batch.samples().times()[last]).isEqualTo((rows + last) * TimeParser.SECOND);
        assertThat(((Log.Reals) batch.samples().columns().get("x299")).values()[last])
            .isEqualTo(rows + last);
      }
    }
    assertThat(rows).isEqualTo(9000);
  }

  @Test
  void aDoubleIsTheTimeOfItsShortestSpelling() {
    Random random = new Random(1);
    for (long unit : new long[] {1, 1000, 1_000_000, TimeParser.SECOND, 60 * TimeParser.SECOND}) {
      TimeParser times = new TimeParser(OptionalLong.of(unit), true);
      for (int trial = 0; trial < 20_000; trial++) {
        long nanos = random.nextLong() >> (1 + random.nextInt(30));
        long step = (long) Math.pow(10, random.nextInt(10));
        double count = (double) (nanos / step * step) / (double) unit;
        assertThat(times.of(count)).as("%s", count).isEqualTo(times.of(BigDecimal.valueOf(count)));
      }
    }
  }
}
