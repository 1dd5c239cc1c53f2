package io.howdah.livy.internal;

import static java.util.Objects.requireNonNull;

import io.howdah.Packaging;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a batch's builder was told. A built batch keeps a copy, which nothing changes. */
public final class BatchSpec {
  private final Map<Field, Object> fields = new EnumMap<>(Field.class);
  private final Map<FileField, List<Resource>> files = new EnumMap<>(FileField.class);
  private final List<String> args = new ArrayList<>();
  private final Map<String, String> conf = new TreeMap<>();
  private @Nullable Class<?> mainClass;
  private @Nullable Packaging packaging;
  private @Nullable String idempotencyKey;

  public BatchSpec() {
    Stream.of(FileField.values()).forEach(field -> files.put(field, new ArrayList<>()));
  }

  public BatchSpec copy() {
    BatchSpec copy = new BatchSpec();
    copy.fields.putAll(fields);
    files.forEach((field, resources) -> copy.files(field).addAll(resources));
    copy.args.addAll(args);
    copy.conf.putAll(conf);
    copy.mainClass = mainClass;
    copy.packaging = packaging;
    copy.idempotencyKey = idempotencyKey;
    return copy;
  }

  public String name() {
    return text(Field.NAME)
        .or(() -> Optional.ofNullable(conf.get(Field.NAME.sparkKey())))
        .or(() -> className().map(name -> name.replaceFirst(".*[.$](?=.)", "")))
        .or(() -> files(FileField.FILE).stream().map(Resource::name).findFirst())
        .orElse("");
  }

  Optional<String> className() {
    return mainClass().map(Class::getName).or(() -> text(Field.CLASS_NAME));
  }

  Optional<String> text(Field field) {
    return Optional.ofNullable(fields.get(field)).map(Object::toString);
  }

  public Map<Field, Object> fields() {
    return fields;
  }

  public List<Resource> files(FileField field) {
    return requireNonNull(files.get(field));
  }

  public List<String> args() {
    return args;
  }

  public Map<String, String> conf() {
    return conf;
  }

  Optional<Class<?>> mainClass() {
    return Optional.ofNullable(mainClass);
  }

  public void mainClass(Class<?> type) {
    mainClass = type;
  }

  Optional<Packaging> packaging() {
    return Optional.ofNullable(packaging);
  }

  public void packaging(Packaging changes) {
    packaging = changes;
  }

  Optional<String> idempotencyKey() {
    return Optional.ofNullable(idempotencyKey);
  }

  public void idempotencyKey(String key) {
    idempotencyKey = key;
  }
}
