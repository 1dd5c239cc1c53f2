package io.howdah.azkaban.internal.write;

import static java.util.Objects.requireNonNull;

import io.howdah.azkaban.internal.model.Home;
import io.howdah.azkaban.internal.model.JobTypes;
import io.howdah.azkaban.internal.model.Layers;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.azkaban.internal.read.Definitions;
import io.howdah.azkaban.internal.read.PropertiesFile;
import io.howdah.azkaban.internal.write.JobFilesWriter.Placed;
import io.howdah.internal.pack.ReproducibleZip.Content;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Lays out the {@code .properties} files of a 1.0 zip. Only a folder can share properties there, so
 * a flow that shares more than its neighbours do gets a folder of its own.
 */
final class SharedFiles {
  private final ZipContent zip;
  private final Map<String, String> folderByJob = new HashMap<>();
  private final SortedMap<String, Map<String, String>> wanted = new TreeMap<>();
  private final Map<String, Map<String, String>> given = new HashMap<>();

  SharedFiles(ZipContent zip, Collection<Placed> jobs) {
    this.zip = zip;
    jobs.stream()
        .collect(
            Collectors.groupingBy(
                placed -> placed.job().home().folder(), TreeMap::new, Collectors.toList()))
        .forEach(this::place);
    wanted.keySet().forEach(this::given);
  }

  String folderOf(Placed placed) {
    return requireNonNull(folderByJob.get(placed.job().name()));
  }

  /** Whether the files in or above the folder set this key. */
  boolean sets(String folder, String key) {
    return given(folder).containsKey(key);
  }

  private void place(String home, List<Placed> jobs) {
    Map<String, String> common =
        Layers.common(jobs.stream().map(Placed::shared).distinct().toList());
    want(home, common, jobs.get(0));
    for (Placed placed : jobs) {
      String folder = placed.shared().equals(common) ? home : home + placed.flow() + "/";
      want(folder, placed.shared(), placed);
      zip.move(placed.job(), folder);
      folderByJob.put(placed.job().name(), folder);
    }
  }

  private void want(String folder, Map<String, String> shared, Placed placed) {
    if (!wanted.computeIfAbsent(folder, each -> shared).equals(shared)) {
      zip.findings()
          .error(
              placed.job().origin(),
              "Flow 1.0 cannot give the jobs in "
                  + folder
                  + " different shared properties. Write Flow 2.0.");
    }
  }

  /** What Azkaban will give the folder's jobs, once the file with what was missing is added. */
  private Map<String, String> given(String folder) {
    Map<String, String> values = given.get(folder);
    if (values != null) {
      return values;
    }
    values = new HashMap<>(folder.isEmpty() ? Map.of() : given(Home.above(folder)));
    String name = folder + "shared" + Definitions.PROPERTIES;
    for (Map.Entry<String, Content> file : Home.under(folder, zip.files()).entrySet()) {
      String path = file.getKey();
      if (Definitions.is(Definitions.PROPERTIES, path) && Home.folderOf(path).equals(folder)) {
        values.putAll(new PropertiesFile(path, file.getValue(), zip.findings()).values());
        Definitions.read(path, file.getValue(), zip.findings())
            .ifPresent(bytes -> file.setValue(Content.of(PropertiesText.ascii(bytes))));
        // The last file in alphabetical order wins.
        name = path.compareTo(name) < 0 ? name : path + Definitions.PROPERTIES;
      }
    }
    Map<String, String> want = wanted.get(folder);
    if (want != null) {
      complete(name, values, want);
    }
    given.put(folder, values);
    return values;
  }

  private void complete(String name, Map<String, String> values, Map<String, String> want) {
    Set<String> unwanted = new TreeSet<>(values.keySet());
    unwanted.removeAll(want.keySet());
    unwanted.removeAll(JobTypes.STRUCTURE);
    if (!unwanted.isEmpty()) {
      zip.findings()
          .error(
              Origin.of(Home.folderOf(name) + "*" + Definitions.PROPERTIES, 0),
              "Flow 1.0 would share "
                  + unwanted
                  + " from these resources among the jobs. Move them to a folder such as conf/, or"
                  + " write Flow 2.0.");
    }
    Map<String, String> missing = new TreeMap<>(want);
    missing.entrySet().removeIf(values.entrySet()::contains);
    if (!missing.isEmpty()) {
      zip.add(name, Content.of(PropertiesText.of(missing)), Origin.of(name, 0));
      values.putAll(missing);
    }
  }
}
