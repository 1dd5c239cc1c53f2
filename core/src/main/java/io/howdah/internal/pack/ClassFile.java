package io.howdah.internal.pack;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a compiled class refers to. This reads only the constant pool and the member tables, which
 * have the same form in every class file version, so it never refuses a newer compiler's output.
 *
 * @param references the classes that it uses, with {@code /} in their names
 * @param texts its string constants, which may name classes for reflection
 * @param calls the members that it uses, as {@code owner.name}
 * @param staticFields its static fields, but for those that a compiler or an agent added
 */
public record ClassFile(
    String name,
    Set<String> references,
    Set<String> texts,
    Set<String> calls,
    List<StaticField> staticFields) {

  private static final int SYNTHETIC = 0x1000;

  /** A static field, whose type is a descriptor such as {@code Ljava/lang/String;}. */
  public record StaticField(String name, String type, boolean isFinal) {}

  static ClassFile parse(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    if (in.readInt() != 0xCAFEBABE) {
      throw new IOException("not a class file");
    }
    in.skipNBytes(4);
    Pool pool = new Pool(in);
    in.skipNBytes(2);
    String name = pool.className(in.readUnsignedShort());
    Set<String> used = new HashSet<>();
    int parent = in.readUnsignedShort();
    if (parent != 0) {
      used.add(pool.className(parent));
    }
    for (int interfaces = in.readUnsignedShort(); interfaces > 0; interfaces--) {
      used.add(pool.className(in.readUnsignedShort()));
    }

    ClassFile file =
        new ClassFile(name, new HashSet<>(), new HashSet<>(), new HashSet<>(), new ArrayList<>());
    file.readMembers(in, pool, true);
    file.readMembers(in, pool, false);
    for (int i = 1; i < pool.tags.length; i++) {
      switch (pool.tags[i]) {
        case Pool.CLASS -> file.addClass(pool.className(i));
        case Pool.STRING -> file.texts.add(pool.texts[pool.first[i]]);
        case Pool.METHOD_TYPE -> file.addTypes(pool.texts[pool.first[i]]);
        case Pool.NAME_AND_TYPE -> file.addTypes(pool.texts[pool.second[i]]);
        case Pool.FIELD, Pool.METHOD, Pool.INTERFACE_METHOD -> {
          String owner = pool.className(pool.first[i]);
          used.add(owner);
          file.calls.add(owner + "." + pool.texts[pool.first[pool.second[i]]]);
        }
        default -> {}
      }
    }
    // A nested class always names the classes around it, but needs them only if it uses them.
    file.references.removeIf(other -> name.startsWith(other + "$") && !used.contains(other));
    return file;
  }

  private void readMembers(DataInputStream in, Pool pool, boolean fields) throws IOException {
    for (int members = in.readUnsignedShort(); members > 0; members--) {
      int access = in.readUnsignedShort();
      String member = pool.texts[in.readUnsignedShort()];
      String type = pool.texts[in.readUnsignedShort()];
      addTypes(type);
      if (fields && Modifier.isStatic(access) && (access & SYNTHETIC) == 0) {
        staticFields.add(new StaticField(member, type, Modifier.isFinal(access)));
      }
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        in.skipNBytes(2);
        in.skipNBytes(in.readInt());
      }
    }
  }

  private void addClass(String nameOrArray) {
    if (nameOrArray.startsWith("[")) {
      addTypes(nameOrArray);
    } else {
      references.add(nameOrArray);
    }
  }

  private void addTypes(String descriptor) {
    int start = descriptor.indexOf('L');
    int end;
    while (start >= 0 && (end = descriptor.indexOf(';', start)) > 0) {
      references.add(descriptor.substring(start + 1, end));
      start = descriptor.indexOf('L', end);
    }
  }

  /** The constant pool, as section 4.4 of the JVM specification lays it out. */
  private static final class Pool {
    static final int CLASS = 7;
    static final int STRING = 8;
    static final int FIELD = 9;
    static final int METHOD = 10;
    static final int INTERFACE_METHOD = 11;
    static final int NAME_AND_TYPE = 12;
    static final int METHOD_TYPE = 16;

    final int[] tags;
    final int[] first;
    final int[] second;
    final String[] texts;

    Pool(DataInputStream in) throws IOException {
      int size = in.readUnsignedShort();
      tags = new int[size];
      first = new int[size];
      second = new int[size];
      texts = new String[size];
      int i = 1;
      while (i < size) {
        int tag = in.readUnsignedByte();
        tags[i] = tag;
        switch (tag) {
          case 1 -> texts[i] = in.readUTF();
          case 5, 6 -> in.skipNBytes(8);
          case 15 -> in.skipNBytes(3);
          case CLASS, STRING, METHOD_TYPE, 19, 20 -> first[i] = in.readUnsignedShort();
          case 3, 4, FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE, 17, 18 -> {
            first[i] = in.readUnsignedShort();
            second[i] = in.readUnsignedShort();
          }
          default -> throw new IOException("unknown constant " + tag);
        }
        // A long or a double takes two slots.
        i += tag == 5 || tag == 6 ? 2 : 1;
      }
    }

    String className(int index) {
      return texts[first[index]];
    }
  }
}
