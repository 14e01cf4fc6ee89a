package dev.verge.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class MetricsTest extends CommandTest {
  private static String get(int port, String host) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket
          .getOutputStream()
          .write(("GET /metrics HTTP/1.0\r\nHost: " + host + "\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void figuresAreServedToThisMachineAndKeysStayText() throws Exception {
    String spec = file("a.verge", "require r: G v < 10\noutput danger = v / 20");
    Session session = new Session("watch", spec, "--key=car", "--all", "--metrics=0");
    session.answer("{\"t\": 1, \"car\": \"a\", \"v\": 1}\n");
    session.answer("{\"t\": 0, \"car\": \"a\", \"v\": 2}\n");
    session.answer("{\"t\": 1, \"car\": \"\\\"} 1\\n\\\\\", \"v\": 12}\n");
    int port = Integer.parseInt(session.err.toString(UTF_8).replaceAll("\\D", ""));
    assertThat(get(port, "localhost:" + port).lines())
        .contains(
            "verge_samples_total 3.0",
            "verge_late_samples_total 1.0",
            "verge_verdicts{requirement=\"r\",verdict=\"violated\"} 1.0",
            "verge_output{key=\"a\",output=\"danger\"} 0.1",
            "verge_output{key=\"\\\"} 1\\n\\\\\",output=\"danger\"} 0.6",
            "verge_output_greatest{output=\"danger\"} 0.6");
    assertThat(get(port, "elsewhere.invalid")).contains(" 403 ").doesNotContain("verge_");
    verge("watch", spec, "--metrics=" + port).assertRefused("cannot serve metrics");
    assertThat(session.end()).isEqualTo(1);
  }
}
