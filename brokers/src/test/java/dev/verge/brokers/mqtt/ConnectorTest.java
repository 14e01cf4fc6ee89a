package dev.verge.brokers.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verge.brokers.BrokerAddress;
import dev.verge.brokers.Credentials;
import dev.verge.brokers.ReconnectingLink;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ConnectorTest {
  private static final byte[] SESSION_PRESENT = {0x20, 2, 1, 0};

  /** The broker hangs up on version 5, and at first on version 3.1.1 too. */
  @Test
  void aLastingSessionIsResumedAfterAHangUp() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      FutureTask<Socket> broker =
          new FutureTask<>(
              () -> {
                for (int attempt = 1; ; attempt++) {
                  Socket client = server.accept();
                  InputStream in = client.getInputStream();
                  in.skipNBytes(1);
                  in.skipNBytes(in.read());
                  if (attempt == 4) {
                    client.getOutputStream().write(SESSION_PRESENT);
                    return client;
                  }
                  client.close();
                }
              });
      Thread.ofPlatform().daemon().start(broker);
      BrokerAddress address =
          BrokerAddress.parse("mqtt://127.0.0.1:" + server.getLocalPort() + "/x");
      Connector connector =
          new Connector(
              address,
              new Credentials(Map.of(), null).of(address),
              UUID.randomUUID(),
              Connector.Session.LASTING);
      CompletableFuture<Boolean> resumed = new CompletableFuture<>();
      ReconnectingLink.Session session =
          link -> {
            try (MqttConnection connection = connector.connect(new ReceiveQueue())) {
              resumed.complete(connection.resumed());
              Thread.sleep(Long.MAX_VALUE);
            }
          };
      ReconnectingLink link =
          new ReconnectingLink(
              "broker", failed -> resumed.complete(false), connector::mayBeTakeover, session);
      try (link) {
        assertThat(resumed.get()).isTrue();
      }
      broker.get().close();
    }
  }
}
