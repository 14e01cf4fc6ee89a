package dev.verge.agent;

import dev.verge.Specification;
import dev.verge.VergeException;
import dev.verge.agent.hook.Hooks;
import java.lang.instrument.Instrumentation;

/** Sets the agent up before the program's {@code main} runs. */
public final class Agent {
  private static final int CANNOT_START = 2;

  private Agent() {}

  public static void start(String arguments, Instrumentation instrumentation) {
    Journal journal = new Journal(System.err);
    try {
      Settings settings = Settings.parse(arguments);
      Specification specification = settings.load();
      Bindings bindings =
          new Bindings(specification, settings, new Hierarchy(ClassLoader.getSystemClassLoader()));
      Sessions sessions = new Sessions(specification, bindings, journal);
      Hooks.connect(sessions::enter);
      instrumentation.addTransformer(new Weaver(bindings, journal));
      Thread.ofPlatform().name("verge-clock").daemon().start(sessions::keepTime);
      Runtime.getRuntime().addShutdownHook(new Thread(sessions::finish, "verge-report"));
    } catch (VergeException e) {
      journal.say(String.valueOf(e.getMessage()));
      System.exit(CANNOT_START);
    }
  }
}
