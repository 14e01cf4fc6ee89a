package dev.verge.brokers.foxglove;

import dev.verge.VergeException;
import dev.verge.brokers.BrokerAddress;
import dev.verge.brokers.BrokerEvent;
import dev.verge.brokers.BrokerLogin;
import dev.verge.brokers.MessageSource;
import dev.verge.brokers.ReconnectingLink;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Reads those topics of a bridge that the listener asks for. A bridge keeps nothing for it. */
public final class FoxgloveSource implements MessageSource {
  private final BrokerAddress address;
  private final BrokerLogin login;
  private final AtomicBoolean catchingUp = new AtomicBoolean();
  private @Nullable ReconnectingLink link;

  public FoxgloveSource(BrokerAddress address, BrokerLogin login) {
    if (!address.topic().isEmpty()) {
      throw new VergeException(
          "write --from " + address.broker() + " with no topic: the inputs' names choose those");
    }
    this.address = address;
    this.login = login;
  }

  @Override
  public void start(BrokerEvent.Listener listener) {
    link =
        new ReconnectingLink(
            address.broker(),
            listener,
            failure -> false,
            line -> new BridgeSession(address, listener, line, catchingUp).run(login));
  }

  @Override
  public void catchUp() {
    catchingUp.set(true);
  }

  @Override
  public void close() {
    if (link != null) {
      link.close();
    }
  }
}
