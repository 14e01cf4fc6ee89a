package dev.verge.bench;

/** A request that must be answered in time. */
public class Response extends Recorded {
  public Response() {
    super("require r: G[0,1000] (x > 5 -> F[0,50] y > 0)", Signals::regular);
  }
}
