package io.howdah.hive;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column of a result. Immutable. */
public final class HiveColumn {
  private final String name;
  private final String type;

  private HiveColumn(String name, String type) {
    this.name = name;
    this.type = type;
  }

  public static HiveColumn of(String name, String type) {
    return new HiveColumn(name, type);
  }

  /** The name, with its table's only where two columns would otherwise share it. */
  public String name() {
    return name;
  }

  /** The type as Hive writes it, as in {@code decimal(10,2)} or {@code array<string>}. */
  public String type() {
    return type;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HiveColumn that && name.equals(that.name) && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type);
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
