package dev.verge.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.Type;
import dev.verge.logs.json.MessageReader;
import dev.verge.logs.live.LiveBatch;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.rows.RowBlock;
import dev.verge.logs.values.Fault;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessagesTest {
  /**
   * Reads messages written as {@code "topic payload"}, stamped 1, 2, 3, ... seconds. A topic may
   * start with {@code ~} if a wildcard matched it, or with {@code !} if it is retained.
   */
  private static List<String> read(Read read, String... messages) {
    ReadSession reading = new ReadSession("broker", read.request(), ReadSession.Mode.LIVE);
    MessageReader reader = new MessageReader(reading);
    RowBlock rows = reading.newRows(0);
    List<String> faults = new ArrayList<>();
    long stamp = 0;
    for (String text : messages) {
      String[] parts = text.split(" ", 2);
      stamp += 1_000_000_000;
      String topic = parts[0].replaceAll("^[~!]", "");
      String key = topic.contains(BrokerMessage.KEY) ? "k" : null;
      String encoding = reading.options().encoding();
      byte[] payload = parts[1].getBytes(encoding == null ? UTF_8 : Charset.forName(encoding));
      try {
        reader.read(
            new BrokerMessage(
                topic, key, stamp, payload, text.startsWith("~"), text.startsWith("!")),
            rows);
      } catch (Fault fault) {
        faults.add(fault.reason());
      }
    }
    return Stream.concat(read.spell(new LiveBatch(reading, rows)).stream(), faults.stream())
        .toList();
  }

  @Test
  void aTopicFeedsTheInputThatIsNamedAfterItsEnd() {
    Read read = Read.of("speed", "lead/speed").and("gear", Type.TEXT);
    assertThat(
            read(
                read,
                "car/ego/speed 9.5\r\n",
                "car/lead/speed \ufeff {\"value\": 7}",
                "car/gear R",
                "car/gear \"D\"",
                "car/ego/speed null",
                "car/ego/speed "))
        .containsExactly("1 9.5 _ _", "2 _ 7 _", "3 _ _ R", "4 _ _ D", "5 NaN _ _");
  }

  @Test
  void objectsReadAsTheLinesOfALogDo() {
    String[] lines = {
      "{\"time_ms\": 500, \"t\": 9, \"car\": 7, \"pose\": {\"x\": 1}, \"v [km/h]\": 36}",
      "{\"time_ms\": 600, \"car\": \"b\", \"r\": [4, 5], \"other\": {}}",
      "{\"time_ms\": 700, \"car\": \"b\"}"
    };
    Read read =
        Read.of("pose.x", "r[1]", "time")
            .and("v", Type.REAL, "m/s")
            .with(options -> options.withKey("car"));
    assertThat(read(read, Stream.of(lines).map(line -> "cars " + line).toArray(String[]::new)))
        .containsExactly("7: 0.5 1 _ 0.5 10", "b: 0.6 _ 5 0.6 _", "b: 0.7 _ _ 0.7 _")
        .isEqualTo(read.live(String.join("\n", lines)));
  }

  @Test
  void aNamedEncodingAppliesToPayloads() {
    Read read =
        Read.of()
            .and("light", Type.TEXT)
            .with(it -> it.withEncoding(Charset.forName("windows-1252")));
    assertThat(read(read, "car/light gr\u00fcn", "car/light \"gr\u00fcn\""))
        .containsExactly("1 gr\u00fcn", "2 gr\u00fcn");
  }

  @Test
  void aFieldUnderANullOrPastTheEndIsNotKnown() {
    assertThat(
            read(
                Read.of("lead/gap", "r[1]", "rear/gap"),
                "car {\"lead\": {\"gap\": 7}, \"r\": [1, 2]}",
                "car {\"lead\": null, \"r\": [1]}",
                "~trailer {\"lead\": null}",
                "car/rear {\"gap\": 3}",
                "car/rear null"))
        .containsExactly("1 7 2 _", "2 NaN NaN _", "4 _ _ 3", "5 _ _ NaN");
  }

  @Test
  void anEmptyMessageThatMayClearARetainedOneIsNoEvent() {
    Read read = Read.of("x").and("ask", Type.EVENT);
    assertThat(read(read, "!ask ", "!ask yesterday", "!ask ", "x 1", "!x "))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo("1 _ 1"),
            second -> assertThat(second).isEqualTo("4 1 _"),
            fault -> assertThat(fault).contains("only clears a retained message"));
  }

  @Test
  void anEventIsAnArrivalButNotARetainedOne() {
    Read read =
        Read.of("x").and("ask", Type.EVENT).with(options -> options.withKey(BrokerMessage.KEY));
    assertThat(
            read(
                read,
                "a/{key}/ask ",
                "a/{key}/ask hello",
                "a/{key}/ask {\"id\": 0}",
                "a/{key}/ask false",
                "!a/{key}/ask hello",
                "!a/{key}/ask {\"x\": 3}"))
        .containsExactly("k: 1 _ 1", "k: 2 _ 1", "k: 3 _ 1", "k: 4 _ 0", "k: 6 3 _");
  }

  @Test
  void aMalformedMessageLeavesNothingBehind() {
    List<String> seen =
        read(
            Read.of("x", "y"),
            "t {\"x\": 1, \"y\": \"fast\"}",
            "t {\"y\": 2}",
            "t {\"x\": 1,",
            "t {\"x\": 1} {\"x\": 2}",
            "t 5",
            "u {\"x\": 1}",
            "y {\"reading\": 1}",
            "t {\"x\": \"" + "1".repeat(BrokerMessage.LONGEST) + "\"}");
    assertThat(seen).hasSize(8).first().isEqualTo("2 _ 2");
    assertThat(String.join("\n", seen))
        .containsSubsequence(
            "fast", "not valid JSON", "one sample", "not a JSON object", "also comes", "1 MB");
  }

  @Test
  void whatOnlyAWildcardMatchedIsIgnoredUntilItsTopicHasMattered() {
    assertThat(read(Read.of("x"), "~cam JFIF", "~log {\"t\": 1}", "~a {\"x\": 1}", "~a JFIF"))
        .hasSize(2)
        .startsWith("3 1");
  }

  @Test
  void stampsDoNotMixWithAnotherClock() {
    String far = "a {\"time\": 1000000, \"x\": 1}";
    assertThat(read(Read.of("x"), "a {\"time\": 9000000000, \"x\": 1}").getLast())
        .contains("146 years");
    assertThat(read(Read.of("x", "y"), far, "y 2").getLast()).contains("no time");
    assertThat(read(Read.of("x", "y"), "y 2", far).getLast()).contains("far from the present");
    assertThat(read(Read.of("x"), "a {\"time\": 1, \"x\": 1}", far).getLast())
        .contains("a day ahead");
    assertThat(read(Read.of("x", "y"), "y 2", "a {\"time\": 1.5, \"x\": 1}"))
        .containsExactly("1 _ 2", "1.5 1 _");
    assertThat(read(Read.of("x", "y").with(options -> options.withTime("none")), "y 2", far))
        .containsExactly("1 _ 2", "2 1 _");
  }
}
