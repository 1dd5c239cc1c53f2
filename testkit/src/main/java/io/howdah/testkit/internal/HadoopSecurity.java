package io.howdah.testkit.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.howdah.HowdahException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.zip.ZipFile;

/** What Kerberos adds to the site files: RPC, block transfers and every web server demand it. */
final class HadoopSecurity {
  /** The keys that a client needs too. */
  static final List<String> FOR_CLIENTS =
      List.of("yarn.resourcemanager.principal", "mapreduce.jobhistory.principal");

  private final Map<String, String> values = new TreeMap<>();
  private final KdcServer kdc;

  private HadoopSecurity(KdcServer kdc) {
    this.kdc = kdc;
  }

  static Map<String, String> settings(Site site, KdcServer kdc) {
    HadoopSecurity security = new HadoopSecurity(kdc);
    security.common(site);
    security.hdfs();
    security.yarn();
    return security.values;
  }

  /**
   * With Kerberos, Hadoop's nodes check the owner of each local spill and log file through a native
   * library that is in no Maven repository, and fail without it. Here all such files have one
   * owner, so this writes a copy of that class which asks {@code AllFilesHaveOneOwner} whether to
   * check.
   */
  static void dropOwnerChecks(List<Path> jars, Path firstOnClasspath) {
    String checker = "org/apache/hadoop/io/SecureIOUtils.class";
    // As long as the name that it replaces, so the class file stays valid.
    String stand = ServerCommand.LAUNCHERS + "AllFilesHaveOneOwner";
    Path common =
        jars.stream()
            .filter(jar -> jar.getFileName().toString().startsWith("hadoop-common-"))
            .findFirst()
            .orElseThrow();
    try (ZipFile jar = new ZipFile(common.toFile())) {
      String bytes =
          new String(jar.getInputStream(jar.getEntry(checker)).readAllBytes(), ISO_8859_1);
      Path copy = firstOnClasspath.resolve(checker);
      Files.createDirectories(copy.getParent());
      Files.writeString(
          copy,
          bytes.replace("org/apache/hadoop/security/UserGroupInformation", stand.replace('.', '/')),
          ISO_8859_1);
      Path launcher = firstOnClasspath.resolve(ServerCommand.fileOf(stand));
      Files.createDirectories(launcher.getParent());
      try (InputStream in = ServerCommand.open(stand)) {
        Files.copy(in, launcher);
      }
    } catch (IOException e) {
      throw new HowdahException("Could not prepare a secured YARN: " + e, e);
    }
  }

  private void common(Site site) {
    values.put("hadoop.security.authentication", "kerberos");
    // The services are the superuser, as they are without Kerberos.
    values.put(
        "hadoop.security.auth_to_local",
        "RULE:[2:$1](hdfs|yarn|mapred|hive|livy)s/.+/" + Site.superuser() + "/\nDEFAULT");
    values.put(
        "hadoop.http.filter.initializers",
        "org.apache.hadoop.security.AuthenticationFilterInitializer");
    values.put("hadoop.http.authentication.type", "kerberos");
    values.put(
        "hadoop.http.authentication.signature.secret.file",
        Site.write(site.data("hadoop").resolve("cookie-secret"), UUID.randomUUID().toString())
            .toString());
    login("HTTP", "hadoop.http.authentication.kerberos.", "principal", "keytab");
  }

  private void hdfs() {
    login("hdfs", "dfs.namenode.", "kerberos.principal", "keytab.file");
    login("hdfs", "dfs.datanode.", "kerberos.principal", "keytab.file");
    login("HTTP", "dfs.web.authentication.kerberos.", "principal", "keytab");
    values.put("dfs.block.access.token.enable", "true");
    values.put("dfs.data.transfer.protection", "authentication");
    // Or the DataNode would insist on HTTPS or on ports that only root can open.
    values.put("ignore.secure.ports.for.testing", "true");
  }

  private void yarn() {
    login("yarn", "yarn.resourcemanager.", "principal", "keytab");
    login("yarn", "yarn.nodemanager.", "principal", "keytab");
    login("mapred", "mapreduce.jobhistory.", "principal", "keytab");
    values.put("yarn.nodemanager.admin-env", "JAVA_TOOL_OPTIONS=" + kdc.jvmOption());
  }

  private void login(String service, String prefix, String principalKey, String keytabKey) {
    values.put(prefix + principalKey, KdcServer.servicePrincipal(service));
    values.put(prefix + keytabKey, kdc.serviceKeytab(service).toString());
  }
}
