package io.howdah.hive.internal;

import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

/**
 * Transactions cost every statement several calls to the metastore, so a local session turns them
 * on when it first needs them.
 */
final class Transactions {
  static final Map<String, String> SETTINGS =
      Map.of("hive.support.concurrency", "true", "hive.txn.manager", DbTxnManager.class.getName());

  private static final Pattern NEEDS_THEM =
      Pattern.compile(
          "non-ACID transaction manager|using transaction manager that does not support");

  private Transactions() {}

  /** Turns them on, if that cures a statement that did not compile and nobody chose otherwise. */
  static boolean cure(HiveConf conf, Exception failure) {
    boolean cures =
        NEEDS_THEM.matcher(String.valueOf(failure.getMessage())).find()
            && HiveSettings.source(conf, ConfVars.HIVE_TXN_MANAGER.varname)
                .equals(HiveSettings.HIVE_DEFAULT);
    if (cures) {
      SETTINGS.forEach(conf::set);
    }
    return cures;
  }
}
