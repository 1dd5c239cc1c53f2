package io.howdah.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.Threads;
import io.howdah.internal.config.Keys;
import io.howdah.testkit.MiniService;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A self-signed certificate for {@code localhost}, one for the client, and a trust store with both.
 * All are PKCS12 files with one password.
 */
public record Certificates(Path server, Path client, Path trust, String password) {
  /** The cluster's folder is closed to other users, so this guards nothing. */
  private static final String PASSWORD = "mini-cluster-store";

  /** A cluster's own, which are made at the first call; empty without {@link MiniService#TLS}. */
  static synchronized Optional<Certificates> of(Site site) {
    if (!site.plan().has(MiniService.TLS)) {
      return Optional.empty();
    }
    Path folder = site.data("tls");
    Certificates there = in(folder, PASSWORD);
    return Optional.of(Files.exists(there.trust) ? there : create(folder, PASSWORD));
  }

  static String webScheme(Site site) {
    return site.plan().has(MiniService.TLS) ? "https://" : "http://";
  }

  private static Certificates in(Path folder, String password) {
    return new Certificates(
        folder.resolve("server.p12"),
        folder.resolve("client.p12"),
        folder.resolve("trust.p12"),
        password);
  }

  public static Certificates create(Path folder, String password) {
    Certificates made = in(folder, password);
    Map<Path, String> names = Map.of(made.server, "localhost", made.client, Site.USER);
    Threads.map(
        "keytool",
        2,
        List.copyOf(names.entrySet()),
        each -> selfSign(each.getKey(), each.getValue(), password));
    try (OutputStream out = Files.newOutputStream(made.trust)) {
      KeyStore trusted = KeyStore.getInstance("PKCS12");
      trusted.load(null, null);
      for (Map.Entry<Path, String> each : names.entrySet()) {
        KeyStore store = KeyStore.getInstance(each.getKey().toFile(), password.toCharArray());
        trusted.setCertificateEntry(each.getValue(), store.getCertificate(each.getValue()));
      }
      trusted.store(out, password.toCharArray());
    } catch (IOException | GeneralSecurityException e) {
      throw new HowdahException("Could not write " + made.trust + ": " + e, e);
    }
    return made;
  }

  /** The JDK has no API that makes a certificate. More of keytool's options win over these. */
  public static Path selfSign(Path store, String name, String password, String... more) {
    List<String> command = new ArrayList<>();
    command.add(ServerJava.home().resolve("bin/keytool").toString());
    command.addAll(
        List.of(
            "-J-XX:TieredStopAtLevel=1",
            "-genkeypair",
            "-keyalg",
            "EC",
            "-groupname",
            "secp256r1"));
    command.addAll(List.of("-alias", name, "-dname", "CN=" + name, "-ext", "san=dns:" + name));
    command.addAll(List.of("-keystore", store.toString(), "-storepass:env", "STORE_PASSWORD"));
    command.addAll(List.of(more));
    ProcessBuilder keytool = new ProcessBuilder(command).redirectErrorStream(true);
    keytool.environment().put("STORE_PASSWORD", password);
    try {
      Process process = keytool.start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new HowdahException("keytool could not make a certificate: " + output);
      }
      return store;
    } catch (IOException e) {
      throw new HowdahException("Could not run the JDK's keytool: " + e, e);
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
  }

  public ClusterConfig.Builder describeTo(ClusterConfig.Builder config) {
    return config
        .set(Keys.TRUSTSTORE.name(), trust.toString())
        .set(Keys.TRUSTSTORE_PASSWORD.name(), password)
        .set(Keys.KEYSTORE.name(), client.toString())
        .set(Keys.KEYSTORE_PASSWORD.name(), password);
  }

  /** What turns each of Hadoop's web servers to HTTPS, on the port that it has. */
  Map<String, String> forHadoop(Map<String, String> settings) {
    Map<String, String> secured = new TreeMap<>();
    settings.forEach(
        (key, value) -> {
          String https =
              key.replaceFirst("http(?=[-.]address)", "https")
                  .replace("webapp.address", "webapp.https.address");
          if (!https.equals(key)) {
            secured.put(https, value);
          }
        });
    for (String service : List.of("dfs", "yarn", "mapreduce.jobhistory")) {
      secured.put(service + ".http.policy", "HTTPS_ONLY");
    }
    secured.put("ssl.server.keystore.location", server.toString());
    secured.put("ssl.server.keystore.password", password);
    secured.put("ssl.server.keystore.keypassword", password);
    secured.put("ssl.server.truststore.location", trust.toString());
    secured.put("ssl.server.truststore.password", password);
    return secured;
  }

  @Override
  public String toString() {
    return "Certificates in " + server.getParent();
  }
}
