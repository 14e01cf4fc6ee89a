package dev.verge.logs;

import static dev.verge.logs.fixtures.WorkbookFile.sheet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Type;
import dev.verge.logs.fixtures.WorkbookFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WorkbookTest extends InFolder {
  private static final String DRIVE = sheet("$0|$1", "0|7", "0.5|8");

  private Path book(String... sheets) {
    return file("log.xlsx", WorkbookFile.of(sheets));
  }

  @Test
  void aSheetIsATable() {
    Path log =
        book(
            sheet(
                "Ring road",
                "",
                "|$0|$1|note|ok",
                "|ms|km/h",
                "|0|36@3|1,5 \"wet\"|t=\"b\"><v>1</v>",
                "|500|><f>C5*2</f><v>72</v>||||a remark",
                "|||||||another",
                "|1E3|t=\"e\"><v>#DIV/0!</v>",
                "|1500|><f>C5</f>"));
    assertThat(
            Read.of()
                .and("speed", Type.REAL, "m/s")
                .and("note", Type.TEXT)
                .and("ok", Type.BOOL)
                .samples(log))
        .containsExactly("0 10 1,5 \"wet\" 1", "0.5 20 _ _", "1 NaN _ _", "1.5 NaN _ _");
    assertRefused(
        Read.of("v"), book(sheet("t|v", "0|1", "", "1|fast")), "log.xlsx: row 4:", "'fast'");
  }

  @Test
  void numbersAreAsTheyWereTyped() {
    Path log = book(sheet("t|q|v", "1700000000.0999999|0.29999999999999999|1.234"));
    assertThat(Read.of("v").and("q", Type.RATIONAL).samples(log))
        .containsExactly("1700000000.1 1.234 0.3");
  }

  @Test
  void aFormatMakesANumberADateOrATime() {
    Read read = Read.of("v");
    String dates = sheet("t|v", "46083.5@1|1", "46083.5000011574@1|2");
    assertThat(read.samples(book(dates))).containsExactly("1772452800 1", "1772452800.1 2");
    assertThat(
            read.samples(
                file("mac.xlsx", WorkbookFile.zip(WorkbookFile.parts(true, List.of(dates))))))
        .startsWith("1898769600 1");
    assertThat(read.samples(book(sheet("t|v", "0.25@2|1", "1.0000115740740741@2|2"))))
        .containsExactly("21600 1", "86401 2");
    assertThat(read.samples(book(sheet("Date|Time|v", "46083@1|0.5@2|1", "46085@1|0.5@2|2"))))
        .containsExactly("1772452800 1", "1772625600 2");
  }

  @Test
  void theSheetThatHasTheInputsIsRead() {
    Read read = Read.of("speed");
    assertThat(
            read.samples(book(sheet("Driver|Car", "A|7"), sheet(), sheet("t|rpm", "0|1"), DRIVE)))
        .containsExactly("0 7", "0.5 8");
    Path two = book(DRIVE, sheet("t|speed", "0|99"));
    assertRefused(read, two, "'S1', 'S2'", "--sheet");
    assertThat(read.with(it -> it.withSheet("s2")).samples(two)).containsExactly("0 99");
    assertRefused(read.with(it -> it.withSheet("S3")), two, "no sheet 'S3'");
  }

  @Test
  void damageIsRefused() {
    byte[] whole = WorkbookFile.of(DRIVE);
    Read read = Read.of("speed");
    assertRefused(read, file("cut.xlsx", Arrays.copyOf(whole, whole.length - 30)), "cut short");
    String changed = new String(whole, StandardCharsets.ISO_8859_1).replace("<v>8<", "<v>1<");
    assertRefused(
        read, file("changed.xlsx", changed.getBytes(StandardCharsets.ISO_8859_1)), "checksum");
    assertRefused(read, book(DRIVE.substring(0, DRIVE.lastIndexOf("<row"))), "damaged");
  }

  @Test
  void whatWouldFillTheHeapIsRefused() {
    Read read = Read.of("speed");
    assertRefused(read, book(DRIVE.replace("\"B3\"", "\"ZZZZZZ3\"")), "outside any sheet");
    assertRefused(
        read, book(sheet("$0|$2000000000", "0|1")), "a shared text that it does not have");
    String formula = "><f>" + "1+".repeat(10_000) + "1</f><v>1</v>";
    assertRefused(read, book(sheet("$0|$1", "0|" + formula)), "a formula of over");
    assertRefused(
        read, book(sheet("$0|$1", "0|" + "a".repeat(17 << 20))), "row or text of over 16 MB");

    Map<String, String> parts = WorkbookFile.parts(false, List.of(DRIVE));
    parts.put("xl/strings.xml", "<sst>" + "<si/>".repeat(4_000_000) + "</sst>");
    assertRefused(read, file("many.xlsx", WorkbookFile.zip(parts)), "take over 256 MB");
    parts = WorkbookFile.parts(false, List.of(sheet("$0" + "|$0".repeat(20))));
    parts.put("xl/strings.xml", "<sst><si><t>" + "a".repeat(2 << 20) + "</t></si></sst>");
    assertRefused(read, file("wide.xlsx", WorkbookFile.zip(parts)), "a row of over 16 MB");
  }

  @Test
  void aPictureIsPassedOver() {
    Map<String, String> parts = WorkbookFile.parts(false, List.of(DRIVE));
    parts.put("xl/media/image1.png", "\u0089PNG\r\n");
    assertThat(Read.of("speed").samples(file("log.xlsx", WorkbookFile.zip(parts)))).hasSize(2);
  }
}
