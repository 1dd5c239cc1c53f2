package io.howdah.hadoop.internal;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.v2.api.MRClientProtocolPB;
import org.apache.hadoop.security.KerberosInfo;
import org.apache.hadoop.security.SecurityInfo;
import org.apache.hadoop.security.token.TokenInfo;
import org.apache.hadoop.yarn.security.client.ClientToAMTokenSelector;
import org.jspecify.annotations.Nullable;

/**
 * Tells Hadoop's RPC which token a MapReduce master takes. Hadoop says so only in the master's own
 * jar, which would bring a web server and YARN's server classes onto the client's classpath.
 */
@TokenInfo(ClientToAMTokenSelector.class)
public final class MasterSecurityInfo extends SecurityInfo {
  @Override
  public @Nullable KerberosInfo getKerberosInfo(Class<?> protocol, Configuration conf) {
    return null;
  }

  @Override
  public @Nullable TokenInfo getTokenInfo(Class<?> protocol, Configuration conf) {
    return protocol == MRClientProtocolPB.class
        ? MasterSecurityInfo.class.getAnnotation(TokenInfo.class)
        : null;
  }
}
