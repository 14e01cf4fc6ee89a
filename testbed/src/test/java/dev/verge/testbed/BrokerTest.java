package dev.verge.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of every broker share. */
@Timeout(300)
abstract class BrokerTest {
  /** It has every character that means something to a file of settings. */
  static final String PASSWORD = "hunter2 \\\"#;=$";

  /** Sums every sample's x, so that one which is lost or judged twice shows. */
  static final String SUM =
      """
      input x: int expires never
      machine sum {
        var total: int = 0
        initial open
        open -> open when x > 0 { total = total + x }
      }
      output total = sum.total
      """;

  @TempDir Path folder;

  String file(String text) throws IOException {
    return Files.writeString(folder.resolve(UUID.randomUUID().toString()), text).toString();
  }

  String state() {
    return "--state=" + folder.resolve("state");
  }

  String credentials(String password, String more) throws IOException {
    return "--credentials=" + file("username = car\npassword = " + password + "\n" + more);
  }

  /** An unknown authority, another host name and a wrong password each end the command. */
  void assertTlsRefusals(String secure, Certificates certificates, String wrongPassword)
      throws Exception {
    String both = certificates.trust() + certificates.identity();
    Watch.start("-f", "G x > 0", secure, credentials(PASSWORD, certificates.identity()))
        .assertRefused("cannot connect", "not trusted");
    Watch.start(
            "-f", "G x > 0", secure.replace("127.0.0.1", "localhost"), credentials(PASSWORD, both))
        .assertRefused("cannot connect", "localhost found");
    Watch.start("-f", "G x > 0", secure, credentials(PASSWORD + "!", both))
        .assertRefused(wrongPassword);
  }

  /** What a line shows once {@link #SUM} has seen 1, 2, ... up to a number. */
  static String total(long last) {
    return "\"total\":" + last * (last + 1) / 2 + "}";
  }
}
