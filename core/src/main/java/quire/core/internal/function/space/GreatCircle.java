package quire.core.internal.function.space;

import quire.core.QuireException;

/** Distances in metres on a sphere of the Earth's mean radius, between places in degrees. */
public final class GreatCircle {
  private static final double RADIUS = 6_371_008.8;
  // A bound stays below each distance that it stands for, however the two are rounded.
  private static final double SLACK_METRES = 1e-4;

  private GreatCircle() {}

  /**
   * Returns a distance. The haversine and its complement are each a sum of squares, so neither
   * neighbours nor antipodes lose digits.
   */
  public static double distance(double latitude, double longitude, double toLat, double toLon) {
    double across = cos(latitude) * cos(toLat);
    double half = apart(longitude, toLon) / 2;
    double near = square(sin((toLat - latitude) / 2)) + across * square(sin(half));
    double far = square(sin((toLat + latitude) / 2)) + across * square(cos(half));
    return 2 * RADIUS * Math.atan2(Math.sqrt(near), Math.sqrt(far));
  }

  /** Returns no more than the distance to any place between two latitudes. */
  public static double toBand(double latitude, double south, double north) {
    double degrees = Math.max(south - latitude, latitude - north);
    return Math.max(0, RADIUS * Math.toRadians(degrees) - SLACK_METRES);
  }

  /** Returns no more than the distance to any place in a box, whose ends may be infinite. */
  public static double toBox(
      double latitude, double longitude, double south, double north, double west, double east) {
    double eastward = longitude % 360 - west % 360;
    if (eastward - 360 * Math.floor(eastward / 360) <= east - west || east - west >= 360) {
      return toBand(latitude, south, north);
    }
    double gap = Math.min(apart(longitude, west), apart(longitude, east));
    double top = Math.min(90, north);
    double least;
    if (gap < 90) {
      // The distance to the nearer meridian grows on both sides of one latitude.
      double nearest = Math.toDegrees(Math.atan2(sin(latitude), cos(latitude) * cos(gap)));
      least = distance(latitude, 0, Math.max(south, Math.min(top, nearest)), gap);
    } else {
      least = Math.min(distance(latitude, 0, south, gap), distance(latitude, 0, top, gap));
    }
    return Math.max(0, least - SLACK_METRES);
  }

  /** Throws unless a number is a latitude or NaN. */
  public static void requireLatitude(String column, double degrees) {
    if (Math.abs(degrees) > 90) {
      throw new QuireException(
          "A latitude lies from -90 to 90 and comes before its longitude, but '%s' has %s"
              .formatted(column, degrees));
    }
  }

  /** Throws unless a number is a longitude or NaN. Any finite number is one. */
  public static void requireLongitude(String column, double degrees) {
    if (Double.isInfinite(degrees)) {
      throw new QuireException("A longitude is finite, but '%s' has %s".formatted(column, degrees));
    }
  }

  /** Returns the degrees between two longitudes, from 0 to 180. */
  private static double apart(double a, double b) {
    double difference = Math.abs(a) <= 360 && Math.abs(b) <= 360 ? a - b : a % 360 - b % 360;
    return Math.abs(difference - 360 * Math.rint(difference / 360));
  }

  private static double sin(double degrees) {
    return Math.sin(Math.toRadians(degrees));
  }

  /** Is exactly 0 at a pole, so that all its longitudes are one place. */
  private static double cos(double degrees) {
    return sin(90 - Math.abs(degrees));
  }

  private static double square(double value) {
    return value * value;
  }
}
