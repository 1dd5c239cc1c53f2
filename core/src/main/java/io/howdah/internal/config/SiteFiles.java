package io.howdah.internal.config;

import io.howdah.ClusterConfig;
import io.howdah.InvalidInputException;
import io.howdah.internal.Problems;
import io.howdah.internal.run.StackTraces;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathException;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Finds a cluster's site files. Hadoop reads them, wherever it is at hand. */
public final class SiteFiles {
  private static final List<String> NAMES =
      List.of(
          "core-site.xml",
          "hdfs-site.xml",
          "yarn-site.xml",
          "mapred-site.xml",
          "tez-site.xml",
          "hive-site.xml");

  private SiteFiles() {}

  /** Those on the classpath, then those in the folders that the environment names. */
  public static List<URI> around(Surroundings surroundings, Problems problems) {
    Set<URI> files = new LinkedHashSet<>();
    NAMES.forEach(name -> surroundings.resource(name).ifPresent(files::add));
    for (String variable : List.of("HADOOP_CONF_DIR", "HIVE_CONF_DIR")) {
      surroundings
          .variable(variable)
          .map(Path::of)
          .ifPresent(
              folder -> {
                problems.addIf(
                    !Files.isDirectory(folder),
                    variable
                        + " names "
                        + folder
                        + ", which is not a folder. Correct or unset it.");
                files.addAll(in(folder));
              });
    }
    return List.copyOf(files);
  }

  /** A native key's value in the config, or else its last in the site files, as it is written. */
  public static Optional<String> value(ClusterConfig config, String key) {
    return config
        .get(key)
        .or(
            () ->
                config.siteFiles().stream()
                    .map(file -> value(file, key))
                    .filter(value -> !value.isBlank())
                    .reduce((earlier, later) -> later))
        .map(String::strip);
  }

  private static String value(URI file, String key) {
    try (InputStream in = file.toURL().openStream()) {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultInstance();
      parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      DocumentBuilder parser = parsers.newDocumentBuilder();
      // The default one prints to the console.
      parser.setErrorHandler(new DefaultHandler());
      return XPathFactory.newDefaultInstance()
          .newXPath()
          .evaluate(
              "(//property[normalize-space(name)='" + key + "']/value)[last()]", parser.parse(in));
    } catch (IOException | SAXException | ParserConfigurationException | XPathException e) {
      throw malformed(file, e);
    }
  }

  public static InvalidInputException malformed(URI file, Exception failure) {
    List<Throwable> causes = StackTraces.causes(failure);
    return new InvalidInputException(
        "The site file " + file,
        List.of("it is not well-formed XML. " + causes.get(causes.size() - 1).getMessage()));
  }

  public static List<URI> in(Path folder) {
    return NAMES.stream()
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .map(Path::toUri)
        .toList();
  }
}
