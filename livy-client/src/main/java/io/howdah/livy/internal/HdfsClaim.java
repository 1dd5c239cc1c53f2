package io.howdah.livy.internal;

import io.howdah.HowdahException;
import io.howdah.internal.config.Keys;
import java.util.Optional;

/**
 * Finds or makes a user's stage in HDFS, in the same folder as the other engines' stages. Only its
 * top is closed to others, so that one entry in an access list lets Livy's user read all of it.
 */
final class HdfsClaim {
  private static final String PRIVATE = "700";

  private final WebHdfs files;
  private final Optional<String> reader;

  HdfsClaim(WebHdfs files, Optional<String> reader) {
    this.files = files;
    this.reader = reader.filter(user -> !user.equals(files.user()));
  }

  /** The stage's path, below the chosen folder or else in the user's home. */
  String stage(Optional<String> chosen) {
    String users = chosen.map(this::inChosen).orElseGet(this::inHomeOrTmp);
    String stage = users + "/" + Stages.ENGINE;
    claim(users, "--x");
    claim(stage, "r-x");
    return stage;
  }

  private String inChosen(String folder) {
    String parent = folder.replaceFirst("/+$", "");
    files.mkdirs(parent + "/", "755");
    return parent + "/" + files.user();
  }

  /** A newcomer often has no home, and a home that is closed would keep Livy's user out. */
  private String inHomeOrTmp() {
    String inTmp = "/tmp/.howdah-" + files.user();
    if (files.status(inTmp).filter(status -> status.owner().equals(files.user())).isPresent()) {
      return inTmp;
    }
    String home = files.home();
    boolean usable =
        files.tryMkdirs(home, "755")
            && (reader.isEmpty()
                || files.status(home).filter(status -> (status.mode() & 1) == 1).isPresent())
            && files.tryMkdirs(home + "/.howdah", PRIVATE);
    return usable ? home + "/.howdah" : inTmp;
  }

  private void claim(String folder, String readersRights) {
    files.mkdirs(folder, PRIVATE);
    WebHdfs.Status status =
        files
            .status(folder)
            .orElseThrow(
                () ->
                    new HowdahException(
                        "The stage " + folder + " was deleted as it was made. Submit again."));
    if (!status.owner().equals(files.user())) {
      throw foreign(folder, status.owner());
    }
    if (reader.isPresent()) {
      files.setAcl(
          folder,
          "user::rwx,user:" + reader.get() + ":" + readersRights + ",group::---,other::---");
    } else if ((status.mode() & (status.hasAcl() ? 0007 : 0077)) != 0) {
      // With an access list, the group's bits are its mask, which a running batch may depend on.
      files.setMode(folder, PRIVATE);
    }
  }

  static HowdahException foreign(String folder, String owner) {
    return new HowdahException(
        "The stage "
            + folder
            + " belongs to "
            + owner
            + ", who could replace your code in it. Have it removed, or set "
            + Keys.LIVY_STAGE.name()
            + " to another folder.");
  }
}
