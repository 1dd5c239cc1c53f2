package io.howdah.streaming.internal.source;

import io.howdah.streaming.internal.format.RowFormat;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.collection.JavaConverters;

/**
 * A source as a table of Spark's. Its settings stay out of the plan, which Spark shows and logs.
 */
public final class TopicTable implements SupportsRead, Scan {
  private final Source source;
  private final RowFormat format;

  public TopicTable(Source source, RowFormat format) {
    this.source = source;
    this.format = format;
  }

  public Dataset<Row> asDataset(SparkSession spark) {
    List<Attribute> columns =
        List.copyOf(JavaConverters.seqAsJavaList(DataTypeUtils.toAttributes(schema())));
    return Dataset.ofRows(
        spark,
        new StreamingRelationV2(
            Option.empty(),
            name(),
            this,
            CaseInsensitiveStringMap.empty(),
            JavaConverters.asScalaBuffer(columns).toList(),
            Option.empty(),
            Option.empty(),
            Option.empty()));
  }

  public Source source() {
    return source;
  }

  @Override
  public String name() {
    return source.subscription().toString();
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 has a successor, but still demands this one.
  public StructType schema() {
    return format.schema();
  }

  @Override
  public StructType readSchema() {
    return format.schema();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.MICRO_BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return () -> this;
  }

  @Override
  public MicroBatchStream toMicroBatchStream(String folder) {
    return new TopicStream(source, source.newIntake(format.decoder()), folder);
  }

  @Override
  public String description() {
    return name();
  }

  @Override
  public String toString() {
    return name();
  }
}
