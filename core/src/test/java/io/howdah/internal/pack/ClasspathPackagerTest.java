package io.howdah.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import io.howdah.Packaging;
import io.howdah.Shipment;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClasspathPackagerTest {
  private static final Target ENGINE =
      new Target(List.of("engine.provides"), Target.LOGGING, false);
  private static final List<String> OWN =
      List.of(
          "META-INF/services/app.Plain",
          "app/JobTest$Nested.class",
          "app/JobTest.class",
          "app/Plain.class",
          "app/Reflective.class",
          "app/WithGuava.class",
          "stop words.txt");
  private static final List<String> PRIVATE =
      List.of(
          "core-site.xml",
          "howdah.properties",
          "howdah-prod.properties",
          "etl.keytab",
          "tls/client.jks",
          "kafka_jaas.conf",
          "application-prod.yml",
          "config/application.properties",
          ".env");

  @TempDir static Path temp;
  private static Workshop workshop;
  private static Path main;
  private static List<Path> classpath;

  @BeforeAll
  static void buildAProject() throws IOException {
    workshop = new Workshop(temp.resolve("a project 项目"));
    Path engine =
        workshop.published(
            "engine", "3.4", workshop.classes("engine", "org.engine.Mapper", "class Mapper {}"));
    Path access =
        workshop.published(
            "failureaccess",
            "1.0",
            workshop.classes("access", "g.access.Access", "class Access {}"));
    Path guavaClasses =
        workshop.classes("guava", "g.common.Splitter", "class Splitter extends g.access.Access {}");
    Path jsonClasses =
        workshop.classes(
            "json", "j.Json", "class Json implements Runnable { public void run() {} }");
    Workshop.file(jsonClasses, "META-INF/services/java.lang.Runnable", "j.Json");
    Path json = workshop.published("fastjson2", "2.0", jsonClasses);
    Path pool =
        workshop.published("pool", "1.0", workshop.classes("pool", "p.Pool", "class Pool {}"));
    Path junit =
        workshop.published(
            "junit",
            "5",
            workshop.classes(
                "junit", "org.junit.Assert", "class Assert { public static void ok() {} }"));
    Path logback =
        workshop.published(
            "logback",
            "1",
            workshop.classes("logback", "ch.qos.logback.Logger", "class Logger {}"));
    Path howdah = workshop.classes("howdah", "io.howdah.Yarn", "class Yarn { j.Json json; }");
    Workshop.catalog(
        howdah,
        "howdah-core.brings",
        engine,
        access,
        json,
        pool,
        workshop.published("guava", "27", guavaClasses));
    Workshop.catalog(howdah, "engine.provides", engine);

    Path driver = workshop.classes("driver", "db.Driver", "class Driver { p.Pool pool; }");
    Workshop.file(driver, "META-INF/services/java.sql.Driver", "# a comment\r\ndb.Driver\r\n");
    Workshop.file(driver, "db/roots.pem", "public certificates");
    Path sibling = workshop.classes("sibling", "model.Order", "class Order {}");
    Workshop.file(sibling, "model/client.p12", "secret");
    main =
        workshop.classes(
            "classes",
            "app.Plain",
            "class Plain extends org.engine.Mapper {}",
            "app.WithGuava",
            "class WithGuava { Object splitter = new g.common.Splitter(); }",
            "app.Reflective",
            "class Reflective { String name() { return \"j.Json\"; } }");
    Workshop.file(main, "stop words.txt", "the");
    Workshop.file(main, "META-INF/services/app.Plain", "app.Plain");
    for (String name : PRIVATE) {
      Workshop.file(main, name, "secret");
    }
    Path tests =
        workshop.classes(
            "test-classes",
            "app.JobTest",
            "class JobTest { void test() { org.junit.Assert.ok(); new io.howdah.Yarn(); new j.Json(); } static class Nested extends org.engine.Mapper {} }");
    classpath =
        List.of(
            tests,
            main,
            workshop.jar("model/target/model-1.0.jar", sibling),
            workshop.published("driver", "8", driver),
            workshop.published("howdah-core", "0.1", howdah),
            engine,
            workshop.published("guava", "33-jre", guavaClasses),
            access,
            json,
            pool,
            junit,
            logback);
  }

  private static Bundle pack(List<Path> classpath, Packaging packaging, String root)
      throws IOException {
    try (URLClassLoader loader = Workshop.loader(classpath)) {
      return ClasspathPackager.pack(
          ClusterConfig.builder().build(),
          ENGINE,
          packaging,
          loader,
          List.of(root, "no.such.Class"));
    }
  }

  private static Shipment ship(List<Path> classpath, Packaging packaging, String root)
      throws IOException {
    try (Bundle bundle = pack(classpath, packaging, root)) {
      return bundle.shipment();
    }
  }

  @Test
  void shipsTheUsersOwnAndWhatTheirDriverNeeds() throws IOException {
    Shipment shipment = ship(classpath, Packaging.defaults(), "app.Plain");

    assertThat(shipment.entries()).isEqualTo(OWN);
    assertThat(shipment.libraries())
        .containsExactly("model-1.0.jar", "driver-8.jar", "pool-1.0.jar");
    assertThat(shipment.leftBehind())
        .containsOnlyKeys(
            Stream.concat(
                    PRIVATE.stream(),
                    Stream.of(
                        "model-1.0.jar!/model/client.p12",
                        "howdah-core-0.1.jar",
                        "engine-3.4.jar",
                        "guava-33-jre.jar",
                        "failureaccess-1.0.jar",
                        "fastjson2-2.0.jar",
                        "junit-5.jar",
                        "logback-1.jar"))
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "app.WithGuava, guava-33-jre.jar failureaccess-1.0.jar",
    "app.Reflective, fastjson2-2.0.jar",
    "app.JobTest$Nested, ''",
    "app.JobTest, fastjson2-2.0.jar"
  })
  void shipsWhatHowdahBringsOnlyIfTheJobReachesIt(String root, String reached) throws IOException {
    assertThat(ship(classpath, Packaging.defaults(), root).libraries())
        .containsExactlyInAnyOrder(
            ("model-1.0.jar driver-8.jar pool-1.0.jar " + reached).split(" "));
  }

  @Test
  void noSecretIsInAnyJarThatGoes() throws IOException {
    try (Bundle bundle = pack(classpath, Packaging.defaults(), "app.Plain")) {
      for (Path jar : bundle.files()) {
        try (Archive archive = new Archive(jar)) {
          for (String entry : archive.entries()) {
            assertThat(archive.read(entry)).as(entry).isNotEqualTo("secret".getBytes(UTF_8));
          }
        }
      }
      assertThat(bundle.libraryFiles())
          .as("a published jar goes as it is")
          .contains(classpath.get(3));
    }
  }

  @Test
  void theUserCanAddAndDrop() throws IOException {
    Path extra =
        workshop.jar(
            "elsewhere/driver-8.jar", workshop.classes("extra", "x.Extra", "class Extra {}"));
    Packaging packaging =
        Packaging.defaults()
            .include("application-*.yml")
            .include("fastjson2-*")
            .include(extra)
            .exclude("model-*.jar")
            .exclude("app/*")
            .exclude("META-INF/*");

    Shipment shipment = ship(classpath, packaging, "app.Plain");

    assertThat(shipment.entries()).containsExactly("application-prod.yml", "stop words.txt");
    assertThat(shipment.libraries())
        .containsExactly("driver-8.jar", "driver-8-2.jar", "fastjson2-2.0.jar", "pool-1.0.jar");
    assertThatThrownBy(() -> ship(classpath, Packaging.defaults().include("gauva*"), "app.Plain"))
        .hasMessageContaining("\"gauva*\" was included, but matches no");
    assertThatThrownBy(
            () -> ship(classpath, Packaging.defaults().include(Path.of("none.jar")), "app.Plain"))
        .hasMessageContaining("does not exist");
  }

  @Test
  void theSameClassesGiveTheSameBytes() throws IOException {
    try (Bundle first = pack(classpath, Packaging.defaults(), "app.Plain")) {
      Files.setLastModifiedTime(main.resolve("app/Plain.class"), FileTime.fromMillis(0));
      try (Bundle second = pack(classpath, Packaging.defaults(), "app.Plain")) {
        assertThat(second.classJar()).hasSameBinaryContentAs(first.classJar());
      }
    }
  }

  @Test
  void seesThroughAManifestOnlyJar() throws IOException {
    java.util.jar.Manifest manifest = new java.util.jar.Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest
        .getMainAttributes()
        .putValue(
            "Class-Path",
            classpath.stream()
                .map(path -> temp.toUri().relativize(path.toUri()).toASCIIString())
                .collect(Collectors.joining(" ")));
    Path booter = temp.resolve("surefirebooter.jar");
    new java.util.jar.JarOutputStream(Files.newOutputStream(booter), manifest).close();

    Shipment shipment = ship(List.of(booter), Packaging.defaults(), "app.Plain");

    assertThat(shipment.entries()).isEqualTo(OWN);
    assertThat(shipment.libraries())
        .containsExactly("model-1.0.jar", "driver-8.jar", "pool-1.0.jar");
  }

  @Test
  void seesAJarThatWasBuiltAgainSinceTheLastSubmit() throws IOException {
    String path = "rules/target/rules-1.0.jar";
    Path rules = workshop.jar(path, workshop.classes("old rules", "old.Rule", "class Rule {}"));
    List<Path> withRules = Stream.concat(classpath.stream(), Stream.of(rules)).toList();
    assertThat(ship(withRules, Packaging.defaults(), "fresh.Rule").libraries())
        .doesNotContain("guava-33-jre.jar");

    workshop.jar(
        path,
        workshop.classes(
            "fresh rules", "fresh.Rule", "class Rule { g.common.Splitter splitter; }"));

    assertThat(ship(withRules, Packaging.defaults(), "fresh.Rule").libraries())
        .contains("guava-33-jre.jar");
  }

  @Test
  void takesAFatJarApart() throws IOException {
    Path fat = workshop.jar("target/app-all.jar", classpath.toArray(Path[]::new));

    Shipment shipment = ship(List.of(fat), Packaging.defaults(), "app.WithGuava");

    assertThat(shipment.libraries()).isEmpty();
    assertThat(shipment.entries())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    OWN.stream(),
                    Stream.of(
                        "model/Order.class",
                        "db/Driver.class",
                        "META-INF/services/java.sql.Driver",
                        "p/Pool.class",
                        "g/common/Splitter.class",
                        "g/access/Access.class"))
                .toList());
  }

  @Test
  void takesASpringBootJarApart() throws IOException {
    Map<String, ReproducibleZip.Content> files =
        new HashMap<>(
            Map.of(
                "BOOT-INF/classes/app/Plain.class",
                () -> Files.newInputStream(main.resolve("app/Plain.class"))));
    classpath.stream()
        .skip(3)
        .forEach(
            jar -> files.put("BOOT-INF/lib/" + jar.getFileName(), () -> Files.newInputStream(jar)));
    ReproducibleZip.write(temp.resolve("boot.jar"), files);

    Shipment shipment = ship(List.of(temp.resolve("boot.jar")), Packaging.defaults(), "app.Plain");

    assertThat(shipment.entries()).containsExactly("app/Plain.class");
    assertThat(shipment.libraries()).containsExactly("driver-8.jar", "pool-1.0.jar");
  }
}
