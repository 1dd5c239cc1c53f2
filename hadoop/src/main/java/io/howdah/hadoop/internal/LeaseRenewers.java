package io.howdah.hadoop.internal;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.impl.LeaseRenewer;

/** Ends the thread that HDFS keeps for each writer, which would outlive its client by a minute. */
final class LeaseRenewers {
  private final Set<DFSClient> clients = ConcurrentHashMap.newKeySet();

  FileSystem note(FileSystem files) {
    if (files instanceof DistributedFileSystem hdfs) {
      clients.add(hdfs.getClient());
    }
    return files;
  }

  /** To be called once the file systems are closed. */
  void stop() {
    for (DFSClient client : clients) {
      LeaseRenewer renewer = client.getLeaseRenewer();
      try {
        renewer.interruptAndJoin();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      renewer.closeClient(client);
    }
    clients.clear();
  }
}
