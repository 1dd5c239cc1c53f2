package io.howdah.internal.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.howdah.ClusterConfig;
import io.howdah.HowdahException;
import io.howdah.internal.Problems;
import io.howdah.internal.config.Key;
import io.howdah.internal.config.Keys;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Whom a config trusts, and the certificate that it shows. The files are read once. */
public final class Tls {
  private static final int MAX_BYTES = 16 << 20;
  private static final String BEGIN = "-----BEGIN CERTIFICATE-----";

  private final ClusterConfig config;
  private final Problems problems = new Problems("The config");
  private final List<Certificate> trusted;
  private final KeyManager @Nullable [] identity;

  private interface Reader<T> {
    Optional<T> read(Path file, String names) throws IOException, GeneralSecurityException;
  }

  /** Throws with all that is wrong with the stores. */
  public Tls(ClusterConfig config) {
    this.config = config;
    trusted = read(Keys.TRUSTSTORE, Keys.TRUSTSTORE_PASSWORD, this::trustedIn).orElse(List.of());
    identity = read(Keys.KEYSTORE, Keys.KEYSTORE_PASSWORD, this::identityIn).orElse(null);
    problems.throwIfAny();
  }

  /** Without a trust store, it trusts what the JVM does. */
  public SSLContext context() {
    try {
      KeyStore anchors = null;
      if (!trusted.isEmpty()) {
        anchors = KeyStore.getInstance(KeyStore.getDefaultType());
        anchors.load(null, null);
        for (int i = 0; i < trusted.size(); i++) {
          anchors.setCertificateEntry("trusted-" + i, trusted.get(i));
        }
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(anchors);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(identity, trust.getTrustManagers(), null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new HowdahException("Could not set up TLS: " + e, e);
    }
  }

  /** The trust store's certificates as text, for a machine that does not have the file. */
  public Optional<String> trustedAsPem() {
    StringBuilder pem = new StringBuilder();
    try {
      for (Certificate certificate : trusted) {
        pem.append(BEGIN + "\n")
            .append(Base64.getMimeEncoder().encodeToString(certificate.getEncoded()))
            .append("\n-----END CERTIFICATE-----\n");
      }
    } catch (GeneralSecurityException e) {
      throw new HowdahException("Could not set up TLS: " + e, e);
    }
    return Optional.of(pem.toString()).filter(text -> !text.isEmpty());
  }

  private <T> Optional<T> read(Key store, Key password, Reader<T> reader) {
    Optional<Path> named = store.find(config).map(Path::of).map(Path::toAbsolutePath);
    if (named.isEmpty()) {
      return Optional.empty();
    }
    Path file = named.get();
    String names = store.name() + " names " + file + ", which ";
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      problems.add(names + "is not a file that this user can read.");
      return Optional.empty();
    }
    try {
      return reader.read(file, names);
    } catch (IOException | GeneralSecurityException e) {
      boolean locked =
          e instanceof UnrecoverableKeyException
              || e.getCause() instanceof UnrecoverableKeyException;
      problems.add(
          names
              + (locked
                  ? password.name() + " does not open."
                  : "is damaged, or is not in a format that Howdah reads (" + e + ")."));
      return Optional.empty();
    }
  }

  private Optional<List<Certificate>> trustedIn(Path file, String names)
      throws IOException, GeneralSecurityException {
    List<Certificate> certificates = new ArrayList<>();
    String text = textOf(file);
    if (text.contains(BEGIN)) {
      byte[] pem =
          text.substring(text.indexOf(BEGIN))
              .replaceAll("(?m)^[ \\t]+|[ \\t]+$", "")
              .getBytes(ISO_8859_1);
      certificates.addAll(
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem)));
    } else {
      KeyStore store = KeyStore.getInstance(file.toFile(), chars(Keys.TRUSTSTORE_PASSWORD));
      for (String alias : Collections.list(store.aliases())) {
        certificates.add(store.getCertificate(alias));
      }
      certificates.removeIf(Objects::isNull);
    }
    problems.addIf(
        certificates.isEmpty(),
        names
            + "shows no certificate. A PKCS12 file shows them only with "
            + Keys.TRUSTSTORE_PASSWORD.name()
            + ", and only those that `keytool -importcert` put in. A PEM file works too.");
    return Optional.of(certificates);
  }

  private Optional<KeyManager[]> identityIn(Path file, String names)
      throws IOException, GeneralSecurityException {
    if (textOf(file).contains("-----BEGIN ")) {
      problems.add(
          names
              + "is PEM, but must be PKCS12 or JKS. Convert it: openssl pkcs12 -export -in cert.pem -inkey key.pem -out client.p12");
      return Optional.empty();
    }
    char[] password = Objects.requireNonNullElse(chars(Keys.KEYSTORE_PASSWORD), new char[0]);
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    problems.addIf(
        !hasKey(store),
        names
            + "holds no private key. Certificates to trust belong in "
            + Keys.TRUSTSTORE.name()
            + ".");
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    return Optional.of(keys.getKeyManagers());
  }

  private static boolean hasKey(KeyStore store) throws KeyStoreException {
    for (String alias : Collections.list(store.aliases())) {
      if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
        return true;
      }
    }
    return false;
  }

  private static String textOf(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_BYTES), ISO_8859_1);
    }
  }

  private char @Nullable [] chars(Key password) {
    return password.find(config).map(String::toCharArray).orElse(null);
  }
}
