package com.example.hive;

import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/**
 * A user's function: upper case, and an exception for text that begins with "the contract" or
 * "boom".
 */
public class Shout extends GenericUDF {
  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    String text = String.valueOf(arguments[0].get());
    if (text.startsWith("boom") || text.startsWith("the contract")) {
      throw new IllegalStateException("cannot shout " + text);
    }
    return text.toUpperCase(Locale.ROOT);
  }

  @Override
  public String getDisplayString(String[] children) {
    return "shout(" + children[0] + ")";
  }
}
