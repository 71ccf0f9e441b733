id: java
name: Java/Kotlin
manifests: [pom.xml, build.gradle, build.gradle.kts, settings.gradle, settings.gradle.kts]
aliases: [kotlin, jvm]
