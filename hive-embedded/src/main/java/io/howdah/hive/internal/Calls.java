package io.howdah.hive.internal;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import javassist.bytecode.BadBytecode;
import javassist.bytecode.Bytecode;
import javassist.bytecode.ClassFile;
import javassist.bytecode.CodeAttribute;
import javassist.bytecode.CodeIterator;
import javassist.bytecode.ConstPool;
import javassist.bytecode.MethodInfo;
import javassist.bytecode.Opcode;

/** Takes calls out of an upstream class, for behaviour that no setting reaches. */
public final class Calls {
  private static final int LENGTH = 3;

  private Calls() {}

  /**
   * The class's file, with other instructions in place of some calls.
   *
   * @param replacements for a method, as in {@code java.lang.Runtime.freeMemory()J}, at most three
   *     bytes of code that leave the stack as the call would
   */
  public static byte[] replace(
      ClassLoader loader, String className, Map<String, Consumer<Bytecode>> replacements)
      throws IOException {
    try (InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new FileNotFoundException(className);
      }
      ClassFile file = new ClassFile(new DataInputStream(new BufferedInputStream(in)));
      for (MethodInfo method : file.getMethods()) {
        CodeAttribute code = method.getCodeAttribute();
        if (code != null) {
          replace(code.iterator(), file.getConstPool(), replacements);
        }
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      file.write(new DataOutputStream(bytes));
      return bytes.toByteArray();
    } catch (BadBytecode e) {
      throw new IOException(className, e);
    }
  }

  private static void replace(
      CodeIterator code, ConstPool pool, Map<String, Consumer<Bytecode>> replacements)
      throws BadBytecode {
    while (code.hasNext()) {
      int at = code.next();
      if (code.byteAt(at) != Opcode.INVOKESTATIC && code.byteAt(at) != Opcode.INVOKEVIRTUAL) {
        continue;
      }
      Consumer<Bytecode> replacement = replacements.get(methodAt(pool, code.u16bitAt(at + 1)));
      if (replacement != null) {
        Bytecode instead = new Bytecode(pool);
        replacement.accept(instead);
        // The padding is NOP, so that no jump and no frame moves.
        code.write(Arrays.copyOf(instead.get(), LENGTH), at);
      }
    }
  }

  private static String methodAt(ConstPool pool, int index) {
    int method = pool.getMemberNameAndType(index);
    return pool.getClassInfo(pool.getMemberClass(index))
        + "."
        + pool.getUtf8Info(pool.getNameAndTypeName(method))
        + pool.getUtf8Info(pool.getNameAndTypeDescriptor(method));
  }
}
