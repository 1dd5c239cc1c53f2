package io.howdah.internal.pack;

import io.howdah.Shipment;
import io.howdah.internal.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A job's packaged code, as local files. Closing it deletes those that were made for it.
 *
 * @param libraryFiles the libraries, whose file names all differ
 * @param jobClasses the user's classes that the job's own classes reach
 * @param packages the packages of all classes that are shipped, as in {@code com/example/}
 */
public record Bundle(
    Path classJar,
    List<Path> libraryFiles,
    Shipment shipment,
    List<ClassFile> jobClasses,
    Set<String> packages,
    Path scratch)
    implements AutoCloseable {

  /** The class jar, and then the libraries. */
  public List<Path> files() {
    return Stream.concat(Stream.of(classJar), libraryFiles.stream()).toList();
  }

  @Override
  public void close() {
    Folders.delete(scratch);
  }
}
