package dev.verge.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verge.Type;
import dev.verge.logs.fixtures.McapFile;
import dev.verge.logs.fixtures.Out;
import dev.verge.logs.fixtures.Ros;
import dev.verge.logs.survey.SignalEnvelope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogSurveyTest extends InFolder {
  private static final long SECOND = 1_000_000_000;

  @Test
  void stopsWhenItsThreadIsInterrupted() {
    Path log = csv("t,x\n0,1\n");
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Logs.survey(log, LogOptions.defaults()))
          .hasMessageContaining("interrupted");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void describesATable() {
    LogSurvey survey =
        Logs.survey(
            csv("Time;Speed [km/h];gear;ok;n\n10;1,5;D;true;1\n11;NaN;R;false;\n14;-3;D;;\n"),
            LogOptions.defaults());
    assertThat(survey)
        .usingRecursiveComparison()
        .withComparatorForType(Double::compare, Double.class)
        .ignoringFields("signals.envelope")
        .isEqualTo(
            new LogSurvey(
                TimeStyle.SECONDS,
                "Time",
                3,
                10 * SECOND,
                14 * SECOND,
                List.of(
                    new LogSurvey.Entry(
                        "Speed [km/h]",
                        Type.REAL,
                        "km/h",
                        3,
                        1,
                        0.5,
                        3 * SECOND,
                        -3,
                        1.5,
                        List.of(),
                        new SignalEnvelope()),
                    new LogSurvey.Entry(
                        "gear",
                        Type.TEXT,
                        null,
                        3,
                        0,
                        0.5,
                        3 * SECOND,
                        Double.NaN,
                        Double.NaN,
                        List.of("D", "R"),
                        new SignalEnvelope()),
                    new LogSurvey.Entry(
                        "ok",
                        Type.BOOL,
                        null,
                        2,
                        0,
                        1,
                        3 * SECOND,
                        Double.NaN,
                        Double.NaN,
                        List.of("true", "false"),
                        new SignalEnvelope()),
                    new LogSurvey.Entry(
                        "n",
                        Type.REAL,
                        null,
                        1,
                        0,
                        Double.NaN,
                        4 * SECOND,
                        1,
                        1,
                        List.of(),
                        new SignalEnvelope())),
                List.of()));
  }

  @Test
  void anEnvelopeKeepsEachExtremeNearItsTimeInAnyOrder() {
    StringBuilder rows = new StringBuilder("time,x\n");
    for (int row = 0; row < 5003; row++) {
      int time = row * 1009 % 5003 - 2000;
      rows.append(time).append(',').append(time == 777 ? 9 : time == -1500 ? -9 : 1).append('\n');
    }
    List<Long> spikes = new ArrayList<>();
    List<Long> starts = new ArrayList<>();
    Logs.survey(csv(rows.toString()), LogOptions.defaults())
        .signals()
        .getFirst()
        .envelope()
        .stretches()
        .forEach(it -> (it.least() == it.greatest() ? starts : spikes).add(it.start() / SECOND));
    assertThat(starts).isSorted().hasSizeBetween(60, 128).startsWith(-2000L);
    assertThat(spikes).hasSize(2);
    assertThat(spikes.getFirst()).isBetween(-1580L, -1500L);
    assertThat(spikes.getLast()).isBetween(697L, 777L);
  }

  @Test
  void remarksOnADoubtfulUnit() {
    LogSurvey survey = Logs.survey(csv("timestamp,v\n4000,1\n8000,2\n"), LogOptions.defaults());
    assertThat(survey.notes()).singleElement().asString().contains("--time-unit");
  }

  @Test
  void findsKeysThatComeLateAndRowsThatGoBack() {
    LogSurvey survey =
        Logs.survey(
            file("log.jsonl", "{\"t\":1,\"a\":1}\n{\"t\":0,\"b\":{\"c\":[2]}}\n"),
            LogOptions.defaults());
    assertThat(survey.signals()).extracting(LogSurvey.Entry::name).containsExactly("a", "b/c[0]");
    assertThat(survey.notes()).singleElement().asString().contains("--reorder");
  }

  @Test
  void describesABagAndWhatItCannotDecode() {
    List<Ros.Message> messages = new ArrayList<>(Ros.drive());
    messages.add(new Ros.Message(3, SECOND, Out.cdr()));
    Path log =
        file(
            "log.mcap",
            McapFile.of(
                List.of(Ros.SPEED, Ros.RADAR, new Ros.Topic(3, "/own", "own/msg/Own", null)),
                messages));
    LogSurvey survey = Logs.survey(log, LogOptions.defaults());
    assertThat(survey.signals())
        .extracting(LogSurvey.Entry::name)
        .contains("/own", "/radar", "/radar/targets[1]/range")
        .doesNotContain("/radar/targets[2]/range");
    assertThat(survey.signals().getLast())
        .extracting("name", "values", "min", "max", "longestGap")
        .containsExactly("/speed/data", 3L, 9.5, 11.0, 700_000_000L);
    assertThat(survey.notes()).singleElement().asString().contains("'/own'", "--msg-path");
  }
}
