id: java
name: Java/Kotlin
manifests: [pom.xml, build.gradle, build.gradle.kts, settings.gradle, settings.gradle.kts]
aliases: [kotlin, jvm]
files: ['*.java', '*.kt', '*.kts']
says:
  skipped: [in offline mode, for offline mode]
  broke: [Could not resolve dependencies, Non-resolvable parent POM, was not found in any of the following sources]
tools:
  - job: format
    files: ['*.java']
    when: ['pom.xml: googleJavaFormat', 'pom.xml: fmt-maven-plugin', 'build.gradle*: googleJavaFormat']
    unless: ['pom.xml: AOSP', 'build.gradle*: aosp']
    piped: [google-java-format, --skip-removing-unused-imports, '-']
  - job: format
    files: &kotlin ['*.kt', '*.kts']
    when: &ktlint ['pom.xml: ktlint', 'build.gradle*: ktlint', '.editorconfig: ktlint_code_style']
    command: [ktlint, --format, '{file}']
    says: {passed: [cannot be auto-corrected]}

  - job: lint
    files: *kotlin
    when: *ktlint
    command: [ktlint, --log-level=error, '{files}']

  # Never mvnw or gradlew, which download their own distribution.
  - job: test
    name: mvn test
    when: [pom.xml]
    command: [mvn, --offline, --batch-mode, --quiet, test]
    related: [{command: [mvn, --offline, --batch-mode, --quiet, test, '-Dtest={stem}*', -Dsurefire.failIfNoSpecifiedTests=false, -DfailIfNoTests=false]}]
    finding: ['(\[ERROR\] )?(?P<message>\S+) .*Time elapsed.*<<< (FAILURE|ERROR)!', '\[ERROR\] (?P<file>.+?):\[(?P<line>\d+),\d+\] (?P<message>.+)']
  - job: test
    name: gradle test
    when: [build.gradle, build.gradle.kts]
    command: [gradle, --offline, --console=plain, test]
    related:
      - command: [gradle, --offline, --console=plain, test, --tests, '*{stem}*']
        otherwise:  # on Android, `test` only groups the tasks of each build variant
          - after: ["Unknown command-line option '--tests'"]
            command: [gradle, --offline, --console=plain, testDebugUnitTest, --tests, '*{stem}*']
          - after: ["Task 'testDebugUnitTest'", "task 'testDebugUnitTest'"]  # product flavours
            command: [gradle, --offline, --console=plain, test]
    finding: ['(?P<message>\S+ > .+) FAILED', '(?P<file>\S.*?\.java):(?P<line>\d+): error: (?P<message>.+)']
    says: {passed: [No tests found for given includes, "Task 'test' not found"]}

example:
  file: App.kt
  others: {build.gradle.kts: 'plugins { id("org.jlleitschuh.gradle.ktlint") }'}
  programs: {format: ktlint, lint: ktlint, test: gradle}
