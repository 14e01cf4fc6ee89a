package dev.verge.studio.view;

import dev.verge.Result;
import dev.verge.Signal;
import dev.verge.analysis.inspect.DrawnObjects;
import dev.verge.runner.report.JsonWriter;
import dev.verge.studio.plot.SceneData;
import dev.verge.studio.plot.SceneFrames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The scenes of one run, with times in seconds from an {@code origin}. */
record SceneView(SceneData scene, long origin, JsonWriter json) {
  /** Writes the field {@code sets}: the frames of each. */
  void sets() throws IOException {
    json.writeArrayFieldStart("sets");
    for (Map.Entry<String, SceneFrames> set : scene.frames().entrySet()) {
      List<SceneFrames.Still> stills = set.getValue().stills();
      json.writeStartObject();
      json.writeStringField("name", set.getKey());
      json.writeArrayFieldStart("frames");
      for (SceneFrames.Still still : stills) {
        double[] facts = {
          seconds(still.time()), seconds(still.until()), still.present(), still.boxes().size()
        };
        json.writeArray(facts, 0, facts.length);
      }
      json.writeEndArray();
      boxes(stills.stream().flatMap(it -> it.boxes().stream()).toList());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Floats hold a position closely enough once it is counted from the first. */
  private void boxes(List<SceneFrames.Box> boxes) throws IOException {
    double[] centre = boxes.isEmpty() ? new double[2] : boxes.getFirst().values();
    Map<String, Integer> identities = new LinkedHashMap<>();
    ByteBuffer bytes =
        ByteBuffer.allocate(boxes.size() * (1 + SceneFrames.FIELDS.size()) * Float.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    for (SceneFrames.Box box : boxes) {
      identities.putIfAbsent(box.identity(), identities.size());
      bytes.putFloat(identities.getOrDefault(box.identity(), 0));
      for (int field = 0; field < box.values().length; field++) {
        bytes.putFloat((float) (box.values()[field] - (field < 2 ? centre[field] : 0)));
      }
    }
    json.writeFieldName("centre");
    json.writeArray(centre, 0, 2);
    json.writeStringsField("identities", List.copyOf(identities.keySet()));
    json.writeBinaryField("boxes", bytes.array());
  }

  /** Writes a requirement's field {@code scene}, with so many of its worst episodes. */
  void requirement(String name, List<Result.Episode> episodes, int most) throws IOException {
    Optional<DrawnObjects> drawn = scene.objects(name);
    if (drawn.isEmpty()) {
      json.writeNullField("scene");
      return;
    }
    json.writeObjectFieldStart("scene");
    json.writeStringsField("sets", drawn.get().sets().stream().map(Signal::name).toList());
    names("named", drawn.get().named());
    json.writeEach(
        "faults",
        episodes.stream().sorted(Result.Episode::compareDepth).limit(most).toList(),
        episode -> {
          json.writeNumberField("start", seconds(episode.start()));
          json.writeNumberField("end", seconds(episode.end()));
          names("objects", drawn.get().atFault(episode));
        });
    json.writeEndObject();
  }

  private void names(String field, List<DrawnObjects.ObjectName> objects) throws IOException {
    json.writeArrayFieldStart(field);
    for (DrawnObjects.ObjectName object : objects) {
      json.writeArray(new String[] {object.set(), object.identity()}, 0, 2);
    }
    json.writeEndArray();
  }

  private double seconds(long nanos) {
    return (nanos - origin) / 1e9;
  }
}
