package io.howdah.hive.internal;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.hive.ql.security.HiveAuthenticationProvider;
import org.apache.hadoop.hive.ql.session.ISessionAuthState;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Tells Hive who the session's user is, and in which groups. Hadoop's own setting for a group
 * mapping is global to the JVM, and its class name would travel to containers that lack the class.
 */
public final class GroupAuthenticator extends Configured implements HiveAuthenticationProvider {
  private final Options options = EmbeddedState.current().orElseThrow().options();

  private final UserGroupInformation user;

  /** Hive creates it on the session's thread, which runs as the session's user. */
  public GroupAuthenticator() throws IOException {
    user = UserGroupInformation.getCurrentUser();
  }

  @Override
  public String getUserName() {
    return user.getShortUserName();
  }

  @Override
  public List<String> getGroupNames() {
    var mapping = options.groups();
    if (mapping == null) {
      return List.of(user.getGroupNames());
    }
    Collection<String> groups = mapping.apply(getUserName());
    return groups == null ? List.of() : List.copyOf(groups);
  }

  @Override
  public void setSessionState(ISessionAuthState state) {}

  @Override
  public void destroy() {}
}
