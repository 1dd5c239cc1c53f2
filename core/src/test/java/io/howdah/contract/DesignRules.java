package io.howdah.contract;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import io.howdah.HowdahException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The design's rules, as checks on a module's compiled classes. Each module's test extends this.
 */
public abstract class DesignRules {
  private final String topPackage;
  protected final JavaClasses module;

  protected DesignRules(String topPackage) {
    this.topPackage = topPackage;
    this.module =
        new ClassFileImporter()
            // Launchers are the main classes of child JVMs.
            .withImportOption(location -> !location.contains("/launcher/"))
            .importPath(Path.of("target", "classes"));
  }

  /** Code that can run in a Spark driver, where Guava 14 comes first, may not. */
  protected boolean mayUseGuava() {
    return false;
  }

  @Test
  protected void classesAreInTheTopPackageOrInternal() {
    classes().should().resideInAnyPackage(topPackage, topPackage + ".internal..").check(module);
  }

  @Test
  protected void neverExitsNorTouchesTheConsoleNorChangesTheJvm() {
    GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(module);
    noClasses()
        .should()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .orShould()
        .callMethod(System.class, "setOut", PrintStream.class)
        .orShould()
        .callMethod(System.class, "setErr", PrintStream.class)
        .orShould()
        .callMethod(
            "org.apache.hadoop.security.UserGroupInformation",
            "setLoginUser",
            "org.apache.hadoop.security.UserGroupInformation")
        .check(module);
  }

  @Test
  protected void usesGuavaOnlyWhereAllowed() {
    if (!mayUseGuava()) {
      noClasses()
          .should()
          .dependOnClassesThat()
          .resideInAPackage("com.google.common..")
          .check(module);
    }
  }

  @Test
  protected void publicTypesCanBeCalledFromJava8Source() {
    assertThat(publicTypes())
        .isNotEmpty()
        .allSatisfy(
            type -> {
              assertThat(type.isRecord()).as("%s is a record", type).isFalse();
              assertThat(
                      type.isInterface()
                          || type.isEnum()
                          || type.getModifiers().contains(JavaModifier.FINAL)
                          || type.isAssignableTo(HowdahException.class))
                  .as("%s is an interface, an enum or final", type)
                  .isTrue();
              assertThat(type.getMethods())
                  .filteredOn(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                  .flatMap(method -> method.getAllInvolvedRawTypes())
                  .as("the types in the public methods of %s", type)
                  .noneMatch(
                      used ->
                          ((JavaClass) used)
                              .getPackageName()
                              .matches("io\\.howdah.*\\.internal.*"));
            });
  }

  @Test
  protected void exceptionsExtendHowdahException() {
    classes()
        .that()
        .areAssignableTo(Throwable.class)
        .and()
        .resideInAPackage(topPackage)
        .should()
        .beAssignableTo(HowdahException.class)
        .allowEmptyShould(true)
        .check(module);
  }

  @Test
  protected void classesAreNamedForWhatTheyAre() {
    noClasses().should().haveNameMatching(".*(Utils?|Helper|Manager|Impl)").check(module);
  }

  private List<JavaClass> publicTypes() {
    return module.stream()
        .filter(
            type ->
                type.getPackageName().equals(topPackage)
                    && type.getModifiers().contains(JavaModifier.PUBLIC))
        .toList();
  }
}
