package io.howdah.hive.internal.metastore;

import io.howdah.internal.Problems;
import io.howdah.internal.versions.VersionCheck;
import java.util.Objects;
import java.util.stream.Stream;

/** What the metastore in this JVM asks of the classpath, beyond what Hive does. */
public final class MetastoreJars {
  private MetastoreJars() {}

  public static void require() {
    VersionCheck.ofClasspath()
        .before(
            "derby",
            "10.15",
            "Depend on org.apache.derby:derby:10.14.2.0, or under Spring Boot set derby.version to that.")
        .before(
            "jetty-(security|server)",
            "10",
            "Hive's metastore does not load without Jetty 9: import org.eclipse.jetty:jetty-bom:9.4.57.v20241219.")
        .require();
    // Each has its own plugin.xml, which DataNucleus reads only from a jar file.
    long plainJars =
        Stream.of(
                "NucleusContext", "api/jdo/JDOPersistenceManager", "store/rdbms/RDBMSStoreManager")
            .map(name -> MetastoreJars.class.getResource("/org/datanucleus/" + name + ".class"))
            .map(url -> Objects.toString(url).split("!/org/")[0])
            .filter(jar -> jar.startsWith("jar:file:") && !jar.contains("!/"))
            .distinct()
            .count();
    Problems problems = new Problems("The classpath");
    problems.addIf(
        plainJars < 3,
        "a local Hive needs datanucleus-core, datanucleus-api-jdo and datanucleus-rdbms as jar files of their own. Keep them beside a shaded jar, or list them under requiresUnpack in spring-boot-maven-plugin.");
    problems.throwIfAny();
  }
}
