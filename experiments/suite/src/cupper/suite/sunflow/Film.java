package cupper.suite.sunflow;

import org.sunflow.core.Display;
import org.sunflow.image.Color;

/** Collects the image as 8-bit RGB, which is coarse enough to hide the last bit of Math's functions. */
final class Film implements Display {
    private byte[] bytes;
    private int width;
    private int exposedPixels;

    synchronized byte[] bytes() {
        return bytes;
    }

    synchronized int exposedPixels() {
        return exposedPixels;
    }

    @Override
    public synchronized void imageBegin(int imageWidth, int imageHeight, int bucketSize) {
        width = imageWidth;
        bytes = new byte[3 * imageWidth * imageHeight];
    }

    @Override
    public synchronized void imageUpdate(int x, int y, int w, int h, Color[] colors, float[] alpha) {
        for (int i = 0; i < w * h; i++) expose(x + i % w, y + i / w, colors[i]);
    }

    @Override
    public synchronized void imageFill(int x, int y, int w, int h, Color color, float alpha) {
        for (int i = 0; i < w * h; i++) expose(x + i % w, y + i / w, color);
    }

    @Override
    public void imagePrepare(int x, int y, int w, int h, int thread) {
        // Only a window on a screen has a use for knowing which bucket comes next.
    }

    @Override
    public void imageEnd() {
        // The image is complete with its last bucket.
    }

    private void expose(int x, int y, Color color) {
        int rgb = color.toRGB();
        int at = 3 * (y * width + x);
        bytes[at] = (byte) (rgb >> 16);
        bytes[at + 1] = (byte) (rgb >> 8);
        bytes[at + 2] = (byte) rgb;
        exposedPixels++;
    }
}
