package io.howdah.hive.testkit.internal;

import io.howdah.hive.internal.rows.JavaValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.HiveFileFormatUtils;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files that an INSERT would: in the table's format, one for each bucket, and sorted.
 */
final class TableFiles {
  private final Table table;
  private final JobConf conf;
  private final TableDesc description;
  private final AbstractSerDe serde;
  private final List<String> names;
  private final List<ObjectInspector> inspectors;
  private final ObjectInspector rowInspector;

  TableFiles(Table table, HiveConf session, List<String> names, List<TypeInfo> types)
      throws Exception {
    this.table = table;
    this.conf = new JobConf(session);
    this.description = Utilities.getTableDesc(table);
    this.serde = description.getSerDeClass().getConstructor().newInstance();
    this.serde.initialize(conf, description.getProperties(), null);
    this.names = names;
    this.inspectors =
        types.stream().map(TypeInfoUtils::getStandardJavaObjectInspectorFromTypeInfo).toList();
    this.rowInspector = ObjectInspectorFactory.getStandardStructObjectInspector(names, inspectors);
  }

  /** Throws if a text table would give the row back changed, which Hive lets happen in silence. */
  void checkItSurvives(List<@Nullable Object> row, String place) throws SerDeException {
    if (!TextInputFormat.class.isAssignableFrom(table.getInputFormatClass())
        && !(serde instanceof LazySimpleSerDe)) {
      return;
    }
    Text line = new Text((Text) serde.serialize(row, rowInspector));
    boolean broken =
        TextInputFormat.class.isAssignableFrom(table.getInputFormatClass())
            && (line.find("\n") >= 0 || line.find("\r") >= 0);
    if (broken || (serde instanceof LazySimpleSerDe && !sameAfter(row, line))) {
      throw new IllegalArgumentException(
          place
              + " would be read back changed, because this text table cannot tell a part of it from a separator, a line break or NULL. Store the table as ORC, or change the value.");
    }
  }

  private boolean sameAfter(List<@Nullable Object> row, Text line) throws SerDeException {
    return Comparison.show(JavaValues.of(row, rowInspector))
        .equals(
            Comparison.show(JavaValues.of(serde.deserialize(line), serde.getObjectInspector())));
  }

  void write(List<List<@Nullable Object>> rows, Path folder) throws Exception {
    Map<Integer, List<List<@Nullable Object>>> buckets =
        rows.stream().sorted(order()).collect(Collectors.groupingBy(this::bucket));
    int headers = Utilities.getHeaderCount(description);
    int footers = Utilities.getFooterCount(description, conf);
    for (int bucket = 0; bucket < Math.max(1, table.getNumBuckets()); bucket++) {
      Path file = folder.resolve(String.format(Locale.ROOT, "%06d_0", bucket));
      RecordWriter writer =
          HiveFileFormatUtils.getHiveOutputFormat(conf, description)
              .getHiveRecordWriter(
                  conf,
                  new org.apache.hadoop.fs.Path(file.toUri()),
                  serde.getSerializedClass(),
                  false,
                  description.getProperties(),
                  Reporter.NULL);
      try {
        writeSkipped(writer, headers);
        for (List<@Nullable Object> row : buckets.getOrDefault(bucket, List.of())) {
          writer.write(serde.serialize(row, rowInspector));
        }
        writeSkipped(writer, footers);
      } finally {
        writer.close(false);
      }
    }
  }

  /** Lines for a table that skips some in each file, and would otherwise skip rows. */
  private void writeSkipped(RecordWriter writer, int count) throws IOException {
    for (int i = 0; i < count && serde.getSerializedClass() == Text.class; i++) {
      writer.write(new Text("-"));
    }
  }

  private int bucket(List<@Nullable Object> row) {
    if (table.getNumBuckets() < 1) {
      return 0;
    }
    List<Integer> keys = table.getBucketCols().stream().map(names::indexOf).toList();
    Object[] values = keys.stream().map(row::get).toArray();
    ObjectInspector[] theirs = keys.stream().map(inspectors::get).toArray(ObjectInspector[]::new);
    return table.getBucketingVersion() == 2
        ? ObjectInspectorUtils.getBucketNumber(values, theirs, table.getNumBuckets())
        : ObjectInspectorUtils.getBucketNumberOld(values, theirs, table.getNumBuckets());
  }

  private Comparator<List<@Nullable Object>> order() {
    Comparator<List<@Nullable Object>> order = Comparator.comparingInt(this::bucket);
    for (Order key : Objects.requireNonNullElse(table.getSortCols(), List.<Order>of())) {
      int column = names.indexOf(key.getCol());
      ObjectInspector inspector = inspectors.get(column);
      Comparator<List<@Nullable Object>> rising =
          (one, other) ->
              ObjectInspectorUtils.compare(
                  one.get(column), inspector, other.get(column), inspector);
      order = order.thenComparing(key.getOrder() == 0 ? rising.reversed() : rising);
    }
    return order;
  }
}
