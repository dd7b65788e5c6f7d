package quire.io.internal.volume;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import quire.io.Format;
import quire.io.Volume;
import quire.io.internal.FormatProvider;

/** Offers volumes by their extension, and to the command line. */
public final class VolumeProvider implements FormatProvider {
  @Override
  public List<String> extensions() {
    return List.of(".isam");
  }

  @Override
  public Format format(Map<String, String> options) {
    return Volume.format();
  }

  @Override
  public Optional<String> meta(Path file) throws IOException {
    return Optional.of(VolumeReport.of(VolumeReader.open(file)));
  }

  @Override
  public void verify(Path file) throws IOException {
    VolumeCheck.verify(VolumeReader.open(file));
  }
}
