package dev.verge;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Loads the {@link Extension}s in a jar. */
final class ExtensionJar {
  private ExtensionJar() {}

  @SuppressWarnings("BanClassLoader") // Running the jar that the user names is the purpose.
  static void register(Path jar, Loader loader) {
    if (!Files.isReadable(jar)) {
      throw new VergeException(jar + ": no such file, or it cannot be read");
    }
    List<Extension> extensions;
    try {
      // It stays open, because the jar's other classes load when they are first used.
      ClassLoader classes =
          new URLClassLoader(new URL[] {jar.toUri().toURL()}, Extension.class.getClassLoader());
      extensions =
          ServiceLoader.load(Extension.class, classes).stream()
              .filter(provider -> classes.equals(provider.type().getClassLoader()))
              .map(ServiceLoader.Provider::get)
              .toList();
      extensions.forEach(extension -> extension.register(loader));
    } catch (VergeException e) {
      throw new VergeException(jar + ": " + e.getMessage(), e);
    } catch (IOException | RuntimeException | ServiceConfigurationError | LinkageError e) {
      throw new VergeException(jar + ": cannot load its extensions: " + e.getMessage(), e);
    }
    if (extensions.isEmpty()) {
      throw new VergeException(
          jar + ": not a jar that names a class in META-INF/services/" + Extension.class.getName());
    }
  }
}
