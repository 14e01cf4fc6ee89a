package dev.verge.agent.hook;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent in a class loader of its own, so that its libraries and the program's never
 * meet.
 */
public final class Premain {
  private Premain() {}

  public static void premain(@Nullable String arguments, Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException {
    URL jar = Premain.class.getProtectionDomain().getCodeSource().getLocation();
    URL libraries = URI.create("jar:" + jar + "!/verge-libraries/").toURL();
    ClassLoader isolated =
        new URLClassLoader(
            "verge", new URL[] {jar, libraries}, ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            boolean shared = name.startsWith(Premain.class.getPackageName() + ".");
            return shared ? Class.forName(name) : super.findClass(name);
          }
        };
    isolated
        .loadClass("dev.verge.agent.Agent")
        .getMethod("start", String.class, Instrumentation.class)
        .invoke(null, arguments == null ? "" : arguments, instrumentation);
  }
}
