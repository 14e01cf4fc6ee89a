<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.verge</groupId>
    <artifactId>verge</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>verge-agent</artifactId>
  <description>Monitors a Java program without a change to its source.</description>

  <dependencies>
    <!-- The jar carries these itself, so nothing that depends on it gets them. -->
    <dependency>
      <groupId>dev.verge</groupId>
      <artifactId>verge-core</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.11.1</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>verge-agent</finalName>
    <plugins>
      <!-- The libraries go in a folder of the jar, where the monitored program cannot see them. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludes>**/module-info.class</excludes>
              <overWriteSnapshots>true</overWriteSnapshots>
              <outputDirectory>${project.build.outputDirectory}/verge-libraries</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <compress>false</compress>
            <manifestEntries>
              <Premain-Class>dev.verge.agent.hook.Premain</Premain-Class>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <!-- The tests start programs under the finished jar. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
