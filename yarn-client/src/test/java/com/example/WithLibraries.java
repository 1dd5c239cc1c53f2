package com.example;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Needs a method that Guava gained in version 33.1, and a JDBC driver that it never names. */
public class WithLibraries extends Mapper<LongWritable, Text, Text, Text> {
  @Override
  protected void map(LongWritable offset, Text line, Context context)
      throws IOException, InterruptedException {
    context.write(
        new Text("guava"),
        new Text(Suppliers.memoizeWithExpiration(() -> "new", Duration.ofDays(1)).get()));
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:")) {
      context.write(new Text("jdbc"), new Text(database.getMetaData().getDatabaseProductName()));
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
