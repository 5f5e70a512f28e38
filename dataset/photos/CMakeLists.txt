chainlook_library(photos
    SOURCES clean_copy.cpp decoders.cpp likeness.cpp photo.cpp photo_list.cpp view.cpp
    PUBLIC files geometry opencv_core opencv_imgproc
    PRIVATE opencv_imgcodecs heif libjpeg-turbo::turbojpeg OpenSSL::Crypto)
