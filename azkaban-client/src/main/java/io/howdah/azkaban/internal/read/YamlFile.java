package io.howdah.azkaban.internal.read;

import static java.util.Objects.requireNonNull;

import io.howdah.HowdahException;
import io.howdah.azkaban.internal.check.Findings;
import io.howdah.azkaban.internal.model.Names;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.internal.Utf8;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** One YAML file as a tree of nodes, which know their lines. No object is ever constructed. */
final class YamlFile {
  /** SnakeYAML takes quadratic time over one long word. */
  private static final int MAX_LINE = 1 << 20;

  /** Aliases can make a small file stand for an endless one. */
  private static final int MAX_VALUES = 2_000_000;

  private static final int MAX_NESTING = 100;

  /** Azkaban keeps every value as its text, so only these two kinds need telling from the rest. */
  private static final Resolver TEXT =
      new Resolver() {
        @Override
        public Tag resolve(NodeId kind, String value, boolean plain) {
          if (kind != NodeId.scalar || !plain) {
            return super.resolve(kind, value, false);
          }
          return switch (value) {
            case "<<" -> Tag.MERGE;
            case "", "~", "null", "Null", "NULL" -> Tag.NULL;
            default -> Tag.STR;
          };
        }
      };

  private final String path;
  private final Findings findings;
  private int values;
  private int nesting;

  YamlFile(String path, Findings findings) {
    this.path = path;
    this.findings = findings;
  }

  /** What the reader makes of the file's one document, or else an error. */
  <T> Optional<T> read(Content content, Function<Node, T> reader) {
    try {
      return Definitions.read(path, content, findings).map(this::compose).map(reader);
    } catch (MarkedYAMLException e) {
      findings.error(
          Origin.of(path, e.getProblemMark() == null ? 0 : e.getProblemMark().getLine() + 1),
          "this is not valid YAML: %s. Check the indentation, and quote a value that holds \": \"."
              .formatted(e.getProblem()));
    } catch (YAMLException | HowdahException e) {
      findings.error(Origin.of(path, 1), String.valueOf(e.getMessage()));
    }
    return Optional.empty();
  }

  private Node compose(byte[] bytes) {
    String text = Utf8.decode(bytes, "this file");
    if (text.length() > MAX_LINE && text.lines().anyMatch(line -> line.length() > MAX_LINE)) {
      throw new HowdahException("a line is past the limit of 1 MiB. Move the value to a resource.");
    }
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setMaxAliasesForCollections(MAX_VALUES);
    options.setNestingDepthLimit(MAX_NESTING);
    Node root =
        new Composer(new ParserImpl(new StreamReader(text), options), TEXT, options)
            .getSingleNode();
    if (root == null) {
      throw new HowdahException("this file is empty. Fill it, or remove it.");
    }
    return root;
  }

  Origin at(Node node) {
    return Origin.of(path, line(node));
  }

  static int line(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  void error(Node node, String message) {
    findings.error(at(node), message);
  }

  /** The entries of a mapping, with those that {@code <<} merges in. A missing one has none. */
  Map<String, Node> mapping(@Nullable Node node, String what) {
    Map<String, Node> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode mapping) {
      List<Node> merged = new ArrayList<>();
      for (NodeTuple entry : mapping.getValue()) {
        Node value = entry.getValueNode();
        if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
          merged.addAll(
              value instanceof SequenceNode several ? several.getValue() : List.of(value));
          continue;
        }
        String key = text(entry.getKeyNode(), "a key");
        Node earlier = entries.put(key, value);
        if (earlier != null) {
          error(
              entry.getKeyNode(),
              "\"%s\" is also set in line %s, which Azkaban drops in silence. Remove one."
                  .formatted(key, line(earlier)));
        }
      }
      for (Node each : merged) {
        nested(() -> mapping(each, "what << merges")).forEach(entries::putIfAbsent);
      }
      count(entries.size() + merged.size());
    } else if (!isNull(node)) {
      error(requireNonNull(node), what + " must be a mapping, with lines such as \"key: value\".");
    }
    return entries;
  }

  /** Like {@link #mapping}, and reports keys other than these. */
  Map<String, Node> fields(@Nullable Node node, String what, List<String> known) {
    Map<String, Node> fields = mapping(node, what);
    for (String key : fields.keySet()) {
      if (!known.contains(key)) {
        error(
            requireNonNull(fields.get(key)),
            "Azkaban knows no \"%s\" in %s. %s".formatted(key, what, Names.hint(key, known)));
      }
    }
    return fields;
  }

  List<Node> list(@Nullable Node node, String what) {
    if (node instanceof SequenceNode sequence) {
      count(sequence.getValue().size());
      return sequence.getValue();
    } else if (!isNull(node)) {
      error(requireNonNull(node), what + " must be a list, as in [a, b].");
    }
    return List.of();
  }

  /** A scalar as it was written. A missing one is empty. */
  String text(@Nullable Node node, String what) {
    if (isNull(node)) {
      return "";
    } else if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    error(
        requireNonNull(node),
        what + " must be text, and not a list or a mapping. Put it in quotes.");
    return "";
  }

  Map<String, String> texts(@Nullable Node node, String what) {
    return texts(mapping(node, what));
  }

  Map<String, String> texts(Map<String, Node> entries) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Map.Entry<String, Node> entry : entries.entrySet()) {
      texts.put(entry.getKey(), text(entry.getValue(), entry.getKey()));
    }
    return texts;
  }

  /** Reads something that lies inside what is being read, and which an alias may make endless. */
  <T> T nested(Supplier<T> reader) {
    if (++nesting > MAX_NESTING) {
      throw new HowdahException(
          "this file is past the limit of " + MAX_NESTING + " levels. Does an alias hold itself?");
    }
    T result = reader.get();
    nesting--;
    return result;
  }

  static boolean isNull(@Nullable Node node) {
    return node == null || node.getTag().equals(Tag.NULL);
  }

  private void count(int more) {
    values += more;
    if (values > MAX_VALUES) {
      throw new HowdahException(
          "this file, with its aliases, is past the limit of " + MAX_VALUES + " values. Split it.");
    }
  }
}
