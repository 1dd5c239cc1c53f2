package io.howdah.hive.internal;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.FetchTask;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe;

/**
 * A job hands its result over as delimited text, in which an array of one empty string looks like
 * an empty array. No setting changes that, so the plan of such a query is changed to binary rows.
 */
final class BinaryResults {
  private BinaryResults() {}

  /** Changes the driver's compiled plan, if its rows come from a job and hold an array or a map. */
  static void whereNeeded(IDriver driver) {
    QueryPlan plan = driver.getPlan();
    FetchTask fetch = plan.getFetchTask();
    if (fetch == null || fetch.getWork().getSource() != fetch.getWork().getSink()) {
      return;
    }
    List<TableDesc> ends = new ArrayList<>(resultFiles(plan));
    if (ends.isEmpty()) {
      return;
    }
    ends.add(fetch.getWork().getTblDesc());
    if (ends.stream().allMatch(BinaryResults::isAmbiguous)) {
      ends.forEach(
          end ->
              end.getProperties()
                  .setProperty(serdeConstants.SERIALIZATION_LIB, LazyBinarySerDe.class.getName()));
      fetch.getWork().setSource(null);
      fetch.initialize(driver.getQueryState(), plan, null, driver.getContext());
    }
  }

  private static List<TableDesc> resultFiles(QueryPlan plan) {
    List<Operator<?>> operators = new ArrayList<>();
    Utilities.getMRTasks(plan.getRootTasks())
        .forEach(job -> operators.addAll(job.getWork().getAllOperators()));
    Utilities.getTezTasks(plan.getRootTasks())
        .forEach(
            job ->
                job.getWork()
                    .getAllWork()
                    .forEach(vertex -> operators.addAll(vertex.getAllOperators())));
    return operators.stream()
        .filter(FileSinkOperator.class::isInstance)
        .map(sink -> ((FileSinkOperator) sink).getConf())
        .filter(FileSinkDesc::getIsQuery)
        .map(FileSinkDesc::getTableInfo)
        .toList();
  }

  private static boolean isAmbiguous(TableDesc table) {
    return LazySimpleSerDe.class.getName().equals(table.getSerdeClassName())
        && table.getProperties().getProperty(serdeConstants.LIST_COLUMN_TYPES, "").contains("<");
  }
}
