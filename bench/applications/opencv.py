"""Calls OpenCV's OpenCL paths on small images. Arguments choose calls by name."""
import sys

import cv2
import numpy as np

random = np.random.default_rng(1)


def image(*shape, kind=np.uint8):
    return cv2.UMat((random.random(shape) * 255).astype(kind))


gray, other, colour = image(48, 64), image(48, 64), image(48, 64, 3)
real, real2 = image(32, 32, kind=np.float32), image(32, 32, kind=np.float32)
turn = cv2.getRotationMatrix2D((30, 20), 25, 0.9)
CALLS = {
    "add": lambda: cv2.add(gray, other),
    "multiply": lambda: cv2.multiply(gray, other, scale=0.01),
    "addWeighted": lambda: cv2.addWeighted(real, 0.3, real2, 0.6, 1),
    "compare": lambda: cv2.compare(gray, other, cv2.CMP_GT),
    "log": lambda: cv2.log(real),
    "pow": lambda: cv2.pow(real, 1.7),
    "cartToPolar": lambda: cv2.cartToPolar(real, real2),
    "sum": lambda: cv2.sumElems(colour),
    "meanStdDev": lambda: cv2.meanStdDev(gray),
    "minMaxLoc": lambda: cv2.minMaxLoc(real),
    "transpose": lambda: cv2.transpose(gray),
    "flip": lambda: cv2.flip(colour, 1),
    "split": lambda: cv2.split(colour),
    "inRange": lambda: cv2.inRange(colour, (10, 20, 30), (200, 210, 220)),
    "lut": lambda: cv2.LUT(gray, image(1, 256)),
    "gemm": lambda: cv2.gemm(real, real2, 1, real, 0.5),
    "dft": lambda: cv2.dft(real),
    "gray": lambda: cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY),
    "hsv": lambda: cv2.cvtColor(colour, cv2.COLOR_BGR2HSV),
    "hls": lambda: cv2.cvtColor(colour, cv2.COLOR_BGR2HLS),
    "lab": lambda: cv2.cvtColor(colour, cv2.COLOR_BGR2Lab),
    "nv12": lambda: cv2.cvtColor(gray, cv2.COLOR_YUV2BGR_NV12),
    "threshold": lambda: cv2.threshold(gray, 100, 255, cv2.THRESH_BINARY),
    "resize": lambda: cv2.resize(colour, (40, 30)),
    "resizeArea": lambda: cv2.resize(gray, (20, 18), interpolation=cv2.INTER_AREA),
    "warpAffine": lambda: cv2.warpAffine(gray, turn, (64, 48)),
    "remap": lambda: cv2.remap(gray, real, real2, cv2.INTER_LINEAR),
    "blur": lambda: cv2.blur(gray, (3, 3)),
    "gaussian": lambda: cv2.GaussianBlur(real, (5, 5), 1.2),
    "median": lambda: cv2.medianBlur(gray, 3),
    "bilateral": lambda: cv2.bilateralFilter(gray, 5, 30, 3),
    "filter2D": lambda: cv2.filter2D(real, -1, np.eye(3, dtype=np.float32)),
    "erode": lambda: cv2.erode(gray, np.ones((3, 3), np.uint8)),
    "pyrDown": lambda: cv2.pyrDown(gray),
    "pyrUp": lambda: cv2.pyrUp(gray),
    "integral": lambda: cv2.integral(gray),
    "equalizeHist": lambda: cv2.equalizeHist(gray),
    "clahe": lambda: cv2.createCLAHE(2, (2, 2)).apply(gray),
    "canny": lambda: cv2.Canny(gray, 200, 400),
    "harris": lambda: cv2.cornerHarris(gray, 3, 3, 0.04),
    "moments": lambda: cv2.moments(gray),
    "matchTemplate": lambda: cv2.matchTemplate(gray, image(6, 6), cv2.TM_SQDIFF),
    "fast": lambda: cv2.FastFeatureDetector_create(60).detect(gray),
    "match": lambda: cv2.BFMatcher(cv2.NORM_L2).match(real, real2),
}

if not cv2.ocl.useOpenCL():
    sys.exit("OpenCV found no OpenCL device")
for name in sys.argv[1:] or CALLS:
    CALLS[name]()
    cv2.ocl.finish()
