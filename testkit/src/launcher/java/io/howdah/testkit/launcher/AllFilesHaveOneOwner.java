package io.howdah.testkit.launcher;

/** What Hadoop's {@code SecureIOUtils} asks in a mini cluster; see {@code HadoopSecurity}. */
public final class AllFilesHaveOneOwner {
  private AllFilesHaveOneOwner() {}

  public static boolean isSecurityEnabled() {
    return false;
  }
}
