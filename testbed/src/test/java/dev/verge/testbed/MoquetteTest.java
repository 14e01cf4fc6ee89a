package dev.verge.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.moquette.broker.Server;
import io.moquette.broker.config.IConfig;
import io.moquette.broker.config.MemoryConfig;
import java.io.IOException;
import java.util.Properties;

class MoquetteTest extends MqttContract {
  private Server server;

  @Override
  void startBroker() throws IOException {
    Properties settings = new Properties();
    settings.put(IConfig.ENABLE_TELEMETRY_NAME, "false");
    settings.put(IConfig.HOST_PROPERTY_NAME, "127.0.0.1");
    settings.put(IConfig.PORT_PROPERTY_NAME, Integer.toString(port));
    settings.put(IConfig.WEB_SOCKET_PORT_PROPERTY_NAME, "disabled");
    settings.put(IConfig.DATA_PATH_PROPERTY_NAME, home.toString());
    settings.put(IConfig.PERSISTENCE_ENABLED_PROPERTY_NAME, "true");
    settings.put(IConfig.PERSISTENT_QUEUE_TYPE_PROPERTY_NAME, "h2");
    settings.put(IConfig.SSL_PORT_PROPERTY_NAME, Integer.toString(tlsPort));
    settings.put(IConfig.JKS_PATH_PROPERTY_NAME, certificates.store().toString());
    settings.put(IConfig.KEY_STORE_TYPE, "pkcs12");
    settings.put(IConfig.KEY_STORE_PASSWORD_PROPERTY_NAME, Certificates.PASSWORD);
    settings.put(IConfig.KEY_MANAGER_PASSWORD_PROPERTY_NAME, Certificates.PASSWORD);
    settings.put("need_client_auth", "true");
    server = new Server();
    server.startServer(
        new MemoryConfig(settings),
        null,
        null,
        (client, user, password) -> PASSWORD.equals(new String(password, UTF_8)),
        null);
  }

  @Override
  void stopBroker() {
    server.stopServer();
  }

  /**
   * It moves up to ten messages from its queue on disk to a window in memory, where a new
   * connection's messages replace those with the same numbers.
   */
  @Override
  boolean keepsMessagesInFlight() {
    return false;
  }
}
