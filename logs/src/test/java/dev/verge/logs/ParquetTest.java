package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.sun.management.ThreadMXBean;
import dev.verge.Type;
import dev.verge.logs.fixtures.ParquetFile;
import dev.verge.logs.fixtures.ParquetFile.Column;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jpountz.lz4.LZ4Factory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest extends InFolder {
  private static final Column SPEED =
      new Column(
          "Speed [km/h]",
          ParquetFile.DOUBLE,
          ParquetFile.NONE,
          Arrays.asList(36.0, null, Double.NaN));

  private Path parquet(Column... columns) {
    return file("log.parquet", ParquetFile.of(columns));
  }

  @Test
  void appliesLogicalTypes() {
    Path log =
        parquet(
            new Column(
                "timestamp",
                ParquetFile.INT64,
                ParquetFile.TIMESTAMP_MICROS,
                List.of(0, 1_500, 2_000_000)),
            SPEED,
            new Column("price", ParquetFile.INT32, ParquetFile.DECIMAL, List.of(10, -250, 0)),
            new Column("count", ParquetFile.INT32, ParquetFile.UINT_32, List.of(-1, 0, 1)),
            new Column("gear", ParquetFile.BYTES, ParquetFile.UTF8, Arrays.asList(null, "D", "R")));
    Read.Result result =
        Read.of()
            .and("speed", Type.REAL, "m/s")
            .and("price", Type.RATIONAL)
            .and("count", Type.INT)
            .and("gear", Type.TEXT)
            .from(log);
    assertThat(result.samples())
        .containsExactly("0 10 0.1 4294967295 _", "0.0015 _ -2.5 0 D", "2 NaN 0 1 R");
    assertThat(result.style()).isEqualTo(TimeStyle.DATE);
    assertRefused(Read.of("gear"), log, "log.parquet: row 2:", "'D' is not a number");
  }

  @Test
  void readsTimesAsATableWould() {
    Read read = Read.of("speed");
    assertThat(
            read.samples(
                parquet(
                    new Column(
                        "t",
                        ParquetFile.DOUBLE,
                        ParquetFile.NONE,
                        List.of(1700000000.1, 1700000000.2, 1700000000.3)),
                    SPEED)))
        .containsExactly("1700000000.1 36", "1700000000.2 _", "1700000000.3 NaN");
    assertThat(read.samples(parquet(SPEED))).containsExactly("0 36", "1 _", "2 NaN");
    assertRefused(
        read,
        parquet(
            new Column("t", ParquetFile.INT64, ParquetFile.NONE, List.of(0, 5_000, 10_000)), SPEED),
        "--time-unit");
    assertRefused(
        read,
        parquet(new Column("t", ParquetFile.INT64, ParquetFile.NONE, List.of(0, 2, 1)), SPEED),
        "row 3",
        "--reorder");
  }

  @Test
  void readsColumnsWithNoNullsAsItReadsOthers() {
    Column time = new Column("time_ms", ParquetFile.INT64, ParquetFile.NONE, List.of(-5, 0, 1250));
    Column x =
        new Column("x", ParquetFile.DOUBLE, ParquetFile.NONE, List.of(-2.0, Double.NaN, 7.5));
    Path log = parquet(time, x);
    assertThat(Read.of("x").samples(log)).containsExactly("-0.005 -2", "0 NaN", "1.25 7.5");
    assertThat(Read.of().and("x", Type.BOOL).samples(log))
        .containsExactly("-0.005 1", "0 NaN", "1.25 1");
    assertRefused(Read.of().and("x", Type.INT), log, "row 3");
  }

  @Test
  void namesTheRowOfATimeThatIsMissingOrOutOfRange() {
    for (int converted : new int[] {ParquetFile.NONE, ParquetFile.TIMESTAMP_MICROS}) {
      for (Long bad : Arrays.asList(null, Long.MAX_VALUE / 999, Long.MIN_VALUE)) {
        Column time = new Column("time_us", ParquetFile.INT64, converted, Arrays.asList(0, 1, bad));
        assertRefused(
            Read.of("speed"),
            parquet(time, SPEED),
            "row 3",
            bad == null ? "missing" : converted == ParquetFile.NONE ? "out of range" : "years");
      }
    }
  }

  @Test
  @Timeout(60)
  void refusesAPageThatOutrunsItsColumn() {
    byte[] lying = ParquetFile.of(SPEED);
    // The page's compressed size, doubled as Thrift writes it.
    lying[9] = (byte) (lying[9] + 2);
    assertRefused(Read.of("speed"), file("log.parquet", lying), "log.parquet", "more bytes than");
  }

  @Test
  void readsLz4InTheFramesThatSparkWrites() {
    UnaryOperator<byte[]> framed =
        page -> {
          ByteBuffer frames = ByteBuffer.allocate(200);
          for (int from = 0; from < page.length; from += 16) {
            int size = Math.min(16, page.length - from);
            byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(page, from, size);
            frames.putInt(size).putInt(block.length).put(block);
          }
          return Arrays.copyOf(frames.array(), frames.position());
        };
    assertThat(Read.of("speed").samples(file("log.parquet", ParquetFile.of(5, framed, 0, SPEED))))
        .containsExactly("0 36", "1 _", "2 NaN");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 4, 5, 6, 7})
  void aPageThatLiesAboutItsSizeGetsNoMemoryForIt(int codec) {
    // Snappy's data states the same size as the header; Zstandard's is valid.
    byte[] snappy = {(byte) 0x96, (byte) 0xC2, (byte) 0xD7, 0x2F, 0, 0};
    UnaryOperator<byte[]> packer = codec == 1 ? page -> snappy : Zstd::compress;
    ThreadMXBean memory = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (int lie : new int[] {100_000_000, 1_000_000_000, 2_000_000_000}) {
      Path log = file("log.parquet", ParquetFile.of(codec, packer, lie, SPEED));
      long before = memory.getCurrentThreadAllocatedBytes();
      assertRefused(Read.of("speed"), log, "log.parquet", lie > 128 << 20 ? "claims" : "damaged");
      assertThat(memory.getCurrentThreadAllocatedBytes() - before).isLessThan(50 << 20);
    }
  }

  @Test
  void refusesAPageThatFailsItsChecksum() {
    byte[] damaged = ParquetFile.writtenBy("pyarrow-v2-zstd-delta");
    damaged[50] ^= 1;
    assertRefused(Read.of("x"), file("log.parquet", damaged), "fails its checksum");
  }

  @Test
  void refusesAFileWithNoFooter() {
    byte[] whole = ParquetFile.of(SPEED);
    assertRefused(
        Read.of("speed"),
        file("log.parquet", Arrays.copyOf(whole, whole.length - 9)),
        "log.parquet");
  }
}
