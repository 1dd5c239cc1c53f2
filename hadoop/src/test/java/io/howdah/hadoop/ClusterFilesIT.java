package io.howdah.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.ClusterConfig;
import io.howdah.testkit.MiniCluster;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@WithMiniCluster(MiniService.HDFS)
class ClusterFilesIT {
  private final String folder = "/files-" + UUID.randomUUID();
  private ClusterConfig cluster;
  private ClusterFiles files;

  @BeforeEach
  void connect(ClusterConfig cluster) {
    this.cluster = cluster;
    files = ClusterFiles.connect(cluster);
  }

  @AfterEach
  void close() {
    files.close();
  }

  @Test
  void writesAsTheUserAndTakesPathsAsText() {
    String path = folder + "/词 [a]*%20{x}.txt";
    files.writeString(path, "old");
    files.writeString(path, "to be\n或者");

    assertThat(files.readString(path)).isEqualTo("to be\n或者");
    assertThat(files.list(folder))
        .singleElement()
        .satisfies(
            file -> {
              assertThat(file.getPath().getName()).isEqualTo("词 [a]*%20{x}.txt");
              assertThat(file.getOwner()).isEqualTo(cluster.user());
            });
  }

  @Test
  void readsAJobsPartFilesInOrderHoweverTheyWereSaved() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write("d\n".getBytes(UTF_8));
    }
    files.write(folder + "/part-3.gz", new ByteArrayInputStream(zipped.toByteArray()));
    files.writeString(folder + "/part-1", "\uFEFFc");
    files.writeString(folder + "/part-2", "");
    files.writeString(folder + "/part-0", "\uFEFFa\r\n\r\nb");
    files.writeString(folder + "/_SUCCESS", "not data");

    assertThat(files.readLines(folder)).containsExactly("a", "", "b", "c", "d");
    assertThat(files.lines(folder)).containsExactly("a", "", "b", "c", "d");
  }

  @Test
  void givesAParallelStreamEachLineInOrder() {
    List<String> lines = IntStream.range(0, 20_000).mapToObj(String::valueOf).toList();
    files.writeString(folder + "/_numbers", String.join("\n", lines));

    assertThat(files.lines(folder + "/_numbers").parallel().toList()).isEqualTo(lines);
  }

  @Test
  void refusesToReadWhatWouldComeOutWrong() {
    files.write(folder + "/latin", new ByteArrayInputStream(new byte[] {'a', (byte) 0xe9}));
    files.writeString(folder + "/day=1/part-0", "12345");

    assertThatThrownBy(() -> files.readLines(folder + "/latin")).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> files.lines(folder + "/latin").toList())
        .hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> files.readLines(folder))
        .hasMessageContaining("holds the folder day=1");
    assertThatThrownBy(() -> files.readLines(folder + "/none"))
        .hasMessageContaining("does not exist");
    try (ClusterFiles small =
        ClusterFiles.connect(cluster.toBuilder().set("howdah.read.limit", "4").build())) {
      assertThatThrownBy(() -> small.readLines(folder + "/day=1")).hasMessageContaining("lines()");
      small.writeString(folder + "/short", "abc\n".repeat(10_000));
      assertThat(small.lines(folder + "/short")).hasSize(10_000);
      small.writeString(folder + "/fits", "1234");
      assertThat(small.readString(folder + "/fits")).isEqualTo("1234");
      small.writeString(folder + "/endless", "a".repeat(100_000));
      assertThatThrownBy(() -> small.lines(folder + "/endless").toList())
          .hasMessageContainingAll("longer than 4 bytes", "open()");
    }
  }

  @Test
  void aFileThatIsReplacedHasTheSameReaders(MiniCluster mini) throws IOException {
    try (ClusterFiles admin =
        ClusterFiles.connect(cluster.toBuilder().user(mini.superuser()).build())) {
      FileSystem hdfs = admin.fileSystem();
      admin.writeString(folder + "/shared", "old");
      admin.writeString(folder + "/closed", "old");
      var shared = admin.list(folder + "/shared").get(0).getPath();
      var closed = admin.list(folder + "/closed").get(0).getPath();
      hdfs.setAcl(
          shared, AclEntry.parseAclSpec("user::rw-,user:bob:r--,group::---,other::---", true));
      hdfs.setOwner(closed, null, "finance");
      hdfs.setPermission(closed, new FsPermission("640"));
      hdfs.modifyAclEntries(
          closed.getParent(), AclEntry.parseAclSpec("default:user:eve:r--", true));

      for (var file : List.of(shared, closed)) {
        AclStatus before = hdfs.getAclStatus(file);
        admin.writeString(file.toString(), "new");

        assertThat(hdfs.getAclStatus(file))
            .isEqualTo(before)
            .returns(before.getPermission(), AclStatus::getPermission);
      }
    }
  }

  @Test
  void keepsTheOldFileWhenAWriteBreaksOff() {
    files.writeString(folder + "/file", "old");
    InputStream broken =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("the disk is gone");
          }

          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            return read();
          }
        };

    assertThatThrownBy(() -> files.write(folder + "/file", broken))
        .hasMessageContaining("the disk is gone");
    assertThat(files.readString(folder + "/file")).isEqualTo("old");
    assertThat(files.list(folder)).hasSize(1);
  }

  @Test
  void copiesTreesBothWaysButNeverOverSomething(@TempDir Path local) throws IOException {
    Files.createDirectories(local.resolve("up/empty"));
    Files.writeString(Files.createDirectories(local.resolve("up/a b")).resolve("数据"), "data");

    files.upload(local.resolve("up"), folder + "/tree");
    files.upload(local.resolve("up/a b/数据"), folder + "/one");
    files.download(folder + "/tree", local.resolve("down"));

    assertThat(local.resolve("down/a b/数据")).hasContent("data");
    assertThat(local.resolve("down/empty")).isEmptyDirectory();
    assertThat(files.readString(folder + "/one")).isEqualTo("data");
    assertThatThrownBy(() -> files.upload(local.resolve("up"), folder + "/tree"))
        .hasMessageContaining("already exists");
    assertThatThrownBy(() -> files.download(folder + "/one", local.resolve("down")))
        .hasMessageContaining("already exists");
  }

  @Test
  void deletesThroughTheTrashWhereThereIsOneAndSparesTheHome() {
    files.writeString(folder + "/kept", "precious");
    try (ClusterFiles withTrash =
        ClusterFiles.connect(cluster.toBuilder().set("fs.trash.interval", "60").build())) {
      assertThat(withTrash.delete(folder)).isTrue();
    }

    assertThat(files.delete(folder)).isFalse();
    assertThat(files.readString(".Trash/Current" + folder + "/kept")).isEqualTo("precious");
    assertThatThrownBy(() -> files.delete("/user")).hasMessageContaining("holds your home");
  }

  @Test
  void goesOnAfterOtherCodeHasClosedHadoopsHandle() throws IOException {
    files.fileSystem().close();

    assertThat(files.exists("/")).isTrue();
  }

  @Test
  void namesTheUserWhomHdfsRefuses() {
    files.createDirectories(folder);
    try (ClusterFiles stranger =
        ClusterFiles.connect(cluster.toBuilder().user("stranger").build())) {
      assertThatThrownBy(() -> stranger.writeString(folder + "/x", ""))
          .hasMessageContaining("does not give the user stranger WRITE access to " + folder);
    }
  }
}
