package dev.verge.experiments.results;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Charts, two to a row. */
public final class ChartFigure {
  /** A named curve. */
  public record Line(String name, List<Double> x, List<Double> y) {
    /**
     * One whose values are so far apart, from 0. The second is left out, since XChart crowds the
     * axis with odd labels if all points are evenly spaced.
     */
    public static Line evenly(String name, double step, double[] values) {
      List<Integer> kept =
          IntStream.range(0, values.length)
              .filter(at -> at != 1 || values.length < 4)
              .boxed()
              .toList();
      return new Line(
          name,
          kept.stream().map(at -> at * step).toList(),
          kept.stream().map(at -> values[at]).toList());
    }
  }

  private static final int WIDTH = 680;
  private static final int HEIGHT = 420;
  private static final int COLUMNS = 2;

  /** Colours that the colour-blind can tell apart. */
  private static final int[] PALETTE = {
    0xd55e00, 0xe69f00, 0x0072b2, 0x009e73, 0x777777, 0x000000, 0xcc79a7
  };

  private final List<BufferedImage> charts = new ArrayList<>();

  /** Adds a chart with a bar for each series in each group. */
  public ChartFigure bars(
      String title, String unit, List<String> groups, Map<String, List<Double>> series) {
    CategoryChart chart = new CategoryChart(WIDTH, HEIGHT);
    chart.setTitle(title);
    chart.setYAxisTitle(unit);
    style(chart.getStyler());
    series.forEach((name, values) -> chart.addSeries(name, groups, values));
    charts.add(BitmapEncoder.getBufferedImage(chart));
    return this;
  }

  /** Adds a chart of curves. */
  public ChartFigure lines(String title, String xUnit, String yUnit, List<Line> lines) {
    XYChart chart = new XYChart(WIDTH, HEIGHT);
    chart.setTitle(title);
    chart.setXAxisTitle(xUnit);
    chart.setYAxisTitle(yUnit);
    style(chart.getStyler());
    chart.getStyler().setXAxisDecimalPattern("0.###");
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      // Each is thinner than the last, so that curves which coincide all show.
      chart
          .addSeries(line.name, line.x, line.y)
          .setMarker(SeriesMarkers.NONE)
          .setLineWidth(4.5f - 3f * at / Math.max(1, lines.size() - 1));
    }
    charts.add(BitmapEncoder.getBufferedImage(chart));
    return this;
  }

  private static void style(AxesChartStyler styler) {
    styler.setChartBackgroundColor(Color.WHITE);
    styler.setSeriesColors(IntStream.of(PALETTE).mapToObj(Color::new).toArray(Color[]::new));
    styler.setLegendPosition(Styler.LegendPosition.OutsideS);
    styler.setLegendLayout(Styler.LegendLayout.Horizontal);
    styler.setLegendBorderColor(Color.WHITE);
    styler.setPlotGridVerticalLinesVisible(false);
    styler.setLocale(Locale.ROOT);
    styler.setYAxisDecimalPattern("0.###");
    styler.setYAxisMin(0.0);
  }

  void write(Path file) throws IOException {
    int rows = Math.ceilDiv(charts.size(), COLUMNS);
    BufferedImage page =
        new BufferedImage(COLUMNS * WIDTH, rows * HEIGHT, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = page.createGraphics();
    for (int at = 0; at < charts.size(); at++) {
      graphics.drawImage(charts.get(at), at % COLUMNS * WIDTH, at / COLUMNS * HEIGHT, null);
    }
    graphics.dispose();
    ImageIO.write(page, "png", file.toFile());
  }
}
