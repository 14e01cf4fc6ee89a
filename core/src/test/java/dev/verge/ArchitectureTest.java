package dev.verge;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Dependencies point one way. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.verge");

  /**
   * The API's types are at the bottom; only the classes that assemble a specification are on top.
   */
  @Test
  void packagesHaveNoCycles() {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            belongToAnyOf(Specification.class, Loader.class, Compiled.class), alwaysTrue())
        .check(CLASSES);
  }

  @Test
  void enginesKnowNothingOfSyntaxTrees() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.verge.syntax..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.antlr..")
        .check(CLASSES);
  }

  @Test
  void onlyArithmeticKnowsTheSolver() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.verge.arithmetic..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.microsoft.z3..")
        .check(CLASSES);
  }
}
